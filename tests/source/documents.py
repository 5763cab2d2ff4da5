"""Builds .docx files from their XML."""

import io
import zipfile
from xml.sax.saxutils import escape

from pseudocc.source import source_of

_MAIN = "http://schemas.openxmlformats.org"
TRANSITIONAL = (f"{_MAIN}/wordprocessingml/2006/main", f"{_MAIN}/officeDocument/2006/math")
STRICT = (
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
    "http://purl.oclc.org/ooxml/officeDocument/math",
)


def docx(body, namespaces=TRANSITIONAL, main="document.xml", **parts):
    declared = 'xmlns:w="{}" xmlns:m="{}" xmlns:x="urn:other"'.format(*namespaces)

    def references(targets):
        entries = (
            f'<Relationship Id="{kind}" Type="{_MAIN}/relationships/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f"<Relationships>{''.join(entries)}</Relationships>"

    return zipped(
        {
            "_rels/.rels": references({"officeDocument": f"/word/{main}"}),
            f"word/{main}": f"<w:document {declared}><w:body>{body}</w:body></w:document>",
            f"word/_rels/{main}.rels": references({kind: f"{kind}.xml" for kind in parts}),
            **{f"word/{k}.xml": f"<w:{k} {declared}>{xml}</w:{k}>" for k, xml in parts.items()},
        }
    )


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def lines(body, **parts):
    return list(source_of(docx(body, **parts)).lines)


def w(tag, *content, **attributes):
    """`w("vertAlign", val="superscript")`. A tag of another namespace has its prefix."""
    tag = tag if ":" in tag else f"w:{tag}"
    written = "".join(f' w:{name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(content)}</{tag}>"


def run(text, *settings):
    return w("r", w("rPr", *settings), w("t", escape(text)))


def paragraph(*content, settings=""):
    """Content that is not XML becomes a run."""
    return w(
        "p", w("pPr", settings), *(x if x.startswith(("<w:", "<m:")) else run(x) for x in content)
    )


def table(*rows):
    def cell(content):
        return w("tc", content if content.startswith("<w:") else paragraph(content))

    return w("tbl", *(w("tr", *map(cell, row)) for row in rows))


def math(tag, settings="", **arguments):
    parts = (w(f"m:{name}", terms(content)) for name, content in arguments.items())
    return w(f"m:{tag}", w(f"m:{tag}Pr", settings), *parts)


def terms(*content):
    return "".join(x if x.startswith("<") else w("m:r", w("m:t", x)) for x in content)


def equation(*content):
    return w("m:oMath", terms(*content))
