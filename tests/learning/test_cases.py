import pytest

from guardrail import InputError
from guardrail.learning import read_cases

CLEAN = 'tool,args,risk,needs_approval\npay,"{""to"": ""a;b"", ""n"": 5}",3,true\n'


@pytest.fixture
def read(tmp_path):
    def read(content, name="cases.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [case for _, case in read_cases(tmp_path / name)]

    return read


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"Payment cases\n{CLEAN}",
        f'"Cases; by risk, for ""pay""",,,\nExported 2026-01-05,,,\n,,,\n{CLEAN}',
        ',,,\nTool, Args ,RISK,Needs Approval,\n\npay, "{""to"": ""a;b"", ""n"": 5}",3.0,TRUE,\n,,,\n',
        'sep=;\ntool;args;risk;needs_approval;notes\npay;"{""to"": ""a;b"", ""n"": 5}";3,0;Yes;"two\nlines"\n',
        'tool\targs\trisk\tneeds_approval\npay\t{"to": "a;b", "n": 5}\tHigh\t1\n',
        "tool,args.to,args.n,args.unused,risk,needs_approval\npay,a;b,5,,3,y\n",
    ],
)
def test_a_sheet_as_it_is_really_saved_reads_like_a_clean_one(read, saved):
    (case,) = read(saved, "Cases.CSV")
    assert case.model_dump() == read(CLEAN)[0].model_dump()
    assert case.tool == "pay"
    assert case.args == {"to": "a;b", "n": 5}
    assert case.risk == 3
    assert case.needs_approval is True


def test_a_column_of_commands_is_for_the_shell(read):
    (case,) = read("command,risk\nls -l,0\n")
    assert case.tool == "bash"
    assert case.args == {"command": "ls -l"}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("", "no cases"),
        ("tool,args,risk\n", "no cases"),
        ("pay,{},3\n", ":1: expected a header"),
        ("cat a,0\ncommand,risk\nls,0\n", ":1: expected a header"),
        ("Title\n\ntool,args,risk\npay,{},7\n", ':4: "risk"'),
        ("tool,amount,risk\npay,5,3\n", "no column holds the arguments"),
        ("tool,args,risk,Risk\n", "two columns"),
        ("tool,args,risk\n\npay,[1, 2],3\n", ":3: more cells"),
        ("tool,args,risk\npay,{“a”: 1},3\n", "straight quotation marks"),
        ('tool,args,risk\npay,"{},3\n', ":2: not CSV"),
        ("tool,args,risk\npay,{},7\n", ':2: "risk"'),
        ("tool;args.n;risk\npay;1,500;3\n", "decimals or thousands"),
        ("tool;args.n;risk\npay;1.500;3\n", "decimals or thousands"),
        ("tool,args.n,risk\npay,1\u00a0500,3\n", "decimals or thousands"),
        ("command,risk\nls é,0\n".encode("cp1252"), "Save it as UTF-8"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(read, saved, message):
    with pytest.raises(InputError, match=message):
        read(saved)
