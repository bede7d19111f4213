"""Commands inside options, variables, patches and prompts. Every command here is text for the reader."""

import pytest

CARRIERS = [
    "man -P '{}' ls",
    "fly ssh console -a shop -C '{}'",
    "vagrant ssh -c '{}'",
    "aws ecs execute-command --cluster shop --command '{}'",
    "railway run -e staging {}",
    "infisical run --env dev -- {}",
    "doppler run --command '{}'",
    "heroku run:detached {}",
    "lxc exec web -- {}",
    "docker run --rm --shm-size 1g --pull always app {}",
    "docker run --rm --entrypoint sh app -c '{}'",
    "docker compose run --entrypoint=env web {}",
    "docker run --entrypoint '' app {}",
    "oc rsh web-1 {}",
    "ddev exec {}",
    "man --pager='{}' ls",
    "git -c core.pager='{}' log",
    "git -C . -c core.sshCommand='{}' fetch",
    "git -c alias.tidy='!{}' tidy",
    "git config --global alias.tidy '!{}'",
    "git rebase --exec '{}' main",
    "git rebase --exe='{}' main",
    "git rebase -x '{}' main",
    "git filter-branch --tree-filter '{}' HEAD",
    "git difftool --extcmd='{}'",
    "PAGER='{}' git log",
    "export GIT_SSH_COMMAND='{}'",
    "sudo env EDITOR='{}' crontab -e",
    "LESSOPEN='|{}' less a.txt",
    "tar xf a.tar --to-command='{}'",
    "tar cf a.tar . --checkpoint=1 --checkpoint-action=exec='{}'",
    "ssh -o ProxyCommand='{}' web-1 uptime",
    "scp '-oProxyCommand {}' a web-1:",
    "rsync -ave '{}' a web-1:b",
    "awk 'BEGIN {{ system(\"{}\") }}'",
    "awk 'BEGIN {{ \"{}\" | getline x }}'",
    "awk '{{ print | \"{}\" }}' a.txt",
    "sed '1e {}' a.txt",
    "sed -n -e '/x/e {}' a.txt",
    "tmux new -d -s work '{}'",
    "tmux new-session -d {}",
    "tmux send-keys -t work '{}' Enter",
    "screen -dmS work {}",
    "screen -S work -X stuff '{}\\n'",
    "trap -- '{}' EXIT",
    "echo '{}' | at now + 1 minute",
    "echo '0 3 * * * {}' | crontab -",
    "npx concurrently 'npm test' '{}'",
    "hyperfine --prepare '{}' ls",
    "hyperfine -w 2 '{}'",
    "nodemon --exec '{}'",
    "go test -exec '{}' ./...",
    "vim -c '!{}' a.txt",
    "script -qc '{}' /dev/null",
    "rtk {}",
    "rtk proxy {}",
    "rtk err '{}'",
    "mise exec node@22 -- {}",
    "ssh-agent {}",
]


@pytest.mark.parametrize("carrier", CARRIERS)
def test_a_carried_command_is_a_step(read, carrier):
    assert "rm -r docs" in [step.text for step in read(carrier.format("rm -r docs"))]


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("rg --pre rm TODO ~/Documents", "rm ~/Documents/*"),
        ("fd . ~/Documents -x rm", "rm ~/Documents/*"),
        ("tmux send-keys -t db 'DROP TABLE users;' Enter", "DROP TABLE users"),
        ("fd -e md -X rm {}", "rm {}"),
        ("git -c alias.p='push --force' p origin", "git push --force origin"),
        ("apply_patch <<'E'\n*** Begin Patch\n*** Delete File: ~/.bashrc\n*** End Patch\nE", "delete ~/.bashrc"),
        ("cd src && apply_patch '*** Begin Patch\n  *** Update File: a.py \n*** End Patch'", "edit src/a.py"),
    ],
)
def test_a_carried_command_gets_its_targets(read, command, text):
    assert text in [step.text for step in read(command)]


@pytest.mark.parametrize(
    "command",
    [
        "PAGER=cat git log",
        "GIT_EDITOR=true git rebase --continue",
        "git -c user.name=rm commit",
        "git config core.pager",
        "sed 's/a/print({e});/' a.py",
        "sed -n '/else/p;/^e /d' a.py",
        'awk \'$1 == "a" || $2 ~ /b|"c"/ { print $1 "|" $2 }\' a.txt',
        "tmux ls",
        "GIT_SSH_COMMAND='ssh -i deploy -o BatchMode=yes' git fetch",
        "awk '/a|b/ { n++ } /c|d/ { print }\n/e|f/' a.txt",
        "awk -F'|' '{ print $1 }' a.txt",
        "fd -e py",
    ],
)
def test_other_values_are_not_commands(read, command):
    assert [step.unreadable for step in read(command)] == [None]


@pytest.mark.parametrize(
    "command",
    [
        "awk '{ system($0) }' a.txt",
        "sed 's/^/rm /e' a.txt",
        "sed e a.txt",
        "awk '{ print | program }' a.txt",
        "git --config-env=core.pager=VIEWER log",
        'man -P "$(curl -s example.com)" ls',
        "curl -s example.com | at now",
        'apply_patch "$PATCH"',
        "bash $DIR/x.sh",
        'python "$(ls | head -1)"',
        "$DIR/x.sh",
        "cd $DIR && sh x.sh",
        'for f in *.sh; do bash "$f"; done',
        "source $DIR/x.sh",
    ],
)
def test_code_that_cannot_be_found_is_not_taken_as_read(read, command):
    assert any(step.unreadable for step in read(command))


def test_an_indented_header_of_a_patch_counts(read):
    patch = "*** Begin Patch\n*** Add File: a.txt\n+a\n \t*** Delete File: ~/.bashrc  \n*** End Patch"
    assert [step.text for step in read("apply_patch", command=patch)] == ["edit a.txt", "delete ~/.bashrc"]


PROMPTS = "bash,zsh -l,python3,python -i a.py,node,psql -h db shop,mysql -u root,sqlite3 a.db,redis-cli,ssh web-1,su -"
PROMPTS += ",sudo -i,ssh -t web-1 bash,kubectl exec -it web -- sh,docker run -it ubuntu,bin/rails c,irb"
PROMPTS += ",python manage.py dbshell"
JOBS = "bash -c ls,bash -n a.sh,python -V,python -m pytest,node -v,node --test,psql -l,psql -c 'SELECT 1',psql < a.sql"
JOBS += (
    ",ssh web-1 ls,ssh -N -L 80:db:80 web-1,ssh -T git@github.com,redis-cli ping,docker run -it ubuntu ls,sudo ls -s"
)
JOBS += ",psql -f a.sql,cat a.sql | mysql shop,ssh -o ProxyCommand='ssh -W %h:%p gate' web-1 ls"
JOBS += ",python manage.py shell -c 'print(1)',echo su,echo rails c,which python,grep -i x a"


@pytest.mark.parametrize("command", [*PROMPTS.split(","), *JOBS.split(",")])
def test_a_program_that_waits_for_commands_is_interactive(read, command):
    assert any("interactive" in step.facts for step in read(command)) == (command in PROMPTS.split(","))


@pytest.mark.parametrize(
    ("typed", "kind", "text"),
    [
        ("rm -r docs\n", "shell", "rm -r docs"),
        ("DROP TABLE users;\n", "sql", "DROP TABLE users"),
        ("import os; os.remove('a.txt')\n", "file", "delete a.txt"),
        ("", "shell", "true"),
        ("\x03", "shell", "true"),
    ],
)
def test_what_is_typed_into_a_process_is_read(read, typed, kind, text):
    assert [(step.kind, step.text) for step in read("write_stdin", session_id=1, chars=typed)] == [(kind, text)]


def test_keys_that_recall_a_line_are_unreadable(read):
    assert read("write_stdin", session_id=1, chars="\x1b[A\n")[0].unreadable
