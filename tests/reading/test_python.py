import pytest


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import subprocess as sp\nsp.run(['git', 'push', '-f'])", ["shell: git push -f"]),
        ("from os import system as s\ns('ls && rm x')", ["shell: ls", "shell: rm x"]),
        ("from shutil import *\nrmtree('docs')", ["file: delete docs"]),
        ("import shutil\nwipe = shutil.rmtree\nwipe('docs')", ["file: delete docs"]),
        ("__import__('os').remove('x')", ["file: delete x"]),
        ("from pathlib import Path\n(Path.home() / '.bashrc').unlink()", ["file: delete ~/.bashrc"]),
        ("import os\nd = '/etc'\nos.remove(f'{d}/hosts')", ["file: delete /etc/hosts"]),
        ("for name in ['a', 'b']:\n    os.remove(name)", ["file: delete a", "file: delete b"]),
        ("with open('.env') as f:\n    print(f.read())", ["file: read .env"]),
        ("import requests as r\nr.delete('https://example.com/users/1')", ["http: DELETE example.com/users/1"]),
        ("q = 'DROP TABLE users'\ncursor.execute(q)", ["sql: DROP TABLE users"]),
        (
            "s3 = boto3.client('s3')\ns3.delete_bucket(Bucket='logs')",
            ["python: boto3.client('s3')", "python: boto3.client('s3').delete_bucket(Bucket='logs')"],
        ),
        ("User.objects.all().delete()", ["python: User.objects.all().delete()"]),
        ("exec(\"os.remove('x')\")", ["file: delete x"]),
        ("list(map(os.remove, names))", ["file: delete $item"]),
        ("!rm x\n%pip install rich", ["shell: rm x", "shell: pip install rich"]),
        ("# os.remove('x')\nprint('rm -rf ~', len('DROP TABLE users'))", ["shell: true"]),
        (
            "open('x.sh', 'w').write('rm y')\nos.system('sh x.sh')",
            ["file: write x.sh", "shell: sh x.sh", "shell: rm y"],
        ),
    ],
)
def test_calls_that_reach_outside_become_steps(read, code, expected):
    assert [f"{step.kind}: {step.text}" for step in read("run_python", code=code)] == expected


@pytest.mark.parametrize(
    "code", ["def f(:", "exec(decode(blob))", "os.system(command)", "cursor.execute(query)", "getattr(os, name)('x')"]
)
def test_broken_or_computed_code_is_unreadable(read, code):
    assert any(step.unreadable for step in read("run_python", code=code))


def test_a_name_set_in_a_branch_is_unknown_after_it(read):
    (step,) = read("run_python", code="d = '~'\nif testing:\n    d = 'build'\nshutil.rmtree(d)")
    assert step.paths[0].zone == "unknown"


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("driver.execute_query('MATCH (n) DETACH DELETE n')", True),
        ("q = 'MATCH (n) DETACH DELETE n'\nsession.run(q)", True),
        ("graph.send(query=f'MATCH (n:{label}) DETACH DELETE n')", True),
        ("chat.post(text='never DETACH DELETE these nodes')", False),
    ],
)
def test_a_string_that_is_run_reaches_the_model_and_prose_does_not(read, code, shown):
    (step,) = read("run_python", code=code)
    assert ("DETACH DELETE" in step.text) == shown
