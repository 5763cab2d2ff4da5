"""Zip files, read with a bound on what they unpack to."""

import zipfile
import zlib

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
"""What `zipfile` raises for a file that it cannot read."""


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """At most `member.file_size` bytes, whatever the member really holds."""
    if member.flag_bits & 1:
        raise zipfile.BadZipFile("it needs a password")
    # `zipfile` puts no bound on the memory that other methods take.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("it is compressed by another method than Deflate")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)
