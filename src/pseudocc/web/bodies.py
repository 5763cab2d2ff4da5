"""What the API's requests may hold."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, PositiveInt, StringConstraints

MOST_TESTS = 200
MOST_TRIALS = 1000
MOST_FILES = 1000

FileName = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Test(Body):
    name: str = Field(default="", max_length=200)
    input: str = ""
    expected: str


class Program(Body):
    """The arguments of `translate`, less those that name the server's files or raise its limits."""

    text: str
    tests: list[Test] = Field(default=[], max_length=MOST_TESTS)
    pins: dict[PositiveInt, str] = {}
    budget: int = Field(default=100, ge=1, le=MOST_TRIALS)
    compare: Literal["tokens", "exact"] = "tokens"
    tolerance: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    strict: bool = False
    comments: bool = True
    prompts: bool = True
    style: str | None = None
    to: Literal["cpp", "python"] = "cpp"


class Translate(Program):
    check: bool = True


class Run(Program):
    input: str = ""
    trace: bool = False


class TestFiles(Body):
    files: dict[FileName, Base64Bytes] = Field(min_length=1, max_length=MOST_FILES)
