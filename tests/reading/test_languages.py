"""JavaScript, TypeScript, Ruby, PHP and Perl."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardrail.reading import OverLimit

ERASING = {"drops_database", "drops_table", "drops_column", "empties_table"}


def texts(steps):
    return [f"{step.kind}: {step.text}" for step in steps]


@pytest.mark.parametrize(
    ("language", "code", "expected"),
    [
        ("js", "const {execSync: x} = require('node:child_process'); x('git push -f')", ["shell: git push -f"]),
        ("js", "import * as cp from 'child_process'; cp.spawn('rm', ['a b'])", ["shell: rm 'a b'"]),
        ("js", "const run = util.promisify(child_process.exec); await run('ls')", ["shell: ls"]),
        ("js", "go('a'); function go(x) { child_process.exec(`rm ${x}`) }", ["shell: rm a"]),
        ("js", "['a', 'b'].forEach(name => fs.unlinkSync(name))", ["file: delete a", "file: delete b"]),
        ("js", "import {$} from 'zx'; const d = 'a b'; await $`rm ${d}`", ["shell: rm 'a b'"]),
        ("js", "await Bun.$`ls`.text()", ["shell: ls"]),
        ("js", "import {execa} from 'execa'; await execa('rm', ['x'], {cwd: '/etc'})", ["shell: rm /etc/x"]),
        ("js", "import {rm} from 'fs/promises'; await rm(path.join(os.homedir(), 'a'))", ["file: delete ~/a"]),
        ("js", "const m = __importDefault(require('fs')); (0, m.default.rmSync)('a')", ["file: delete a"]),
        ("js", "await pool.query('DROP TABLE a')", ["sql: DROP TABLE a"]),
        ("js", "await fetch('https://a.example/b', {method: 'DELETE'})", ["http: DELETE a.example/b"]),
        ("js", "await axios.delete('https://a.example/b')", ["http: DELETE a.example/b"]),
        ("js", "await s3.send(new DeleteBucket({Bucket: 'b'}))", ["code: s3.send(new DeleteBucket({Bucket: 'b'}))"]),
        ("js", "eval(\"fs.rmSync('a')\")", ["file: delete a"]),
        ("js", "await db.execute(sql`TRUNCATE a`)", ["sql: TRUNCATE a"]),
        ("js", "https.request({host: 'a.example', path: '/b', method: 'PUT'})", ["http: PUT a.example/b"]),
        ("ts", "await prisma.$executeRaw<number>`TRUNCATE a`", ["sql: TRUNCATE a"]),
        ("ts", "const p = 'a' as string; class A { go(): void { fs.rmSync(p!) } }", ["file: delete a"]),
        ("ts", "const page = <div onClick={() => fs.rmSync('a')} />", ["file: delete a"]),
        ("ruby", 'd = "a"; `rm #{d}`; system("git", "push")', ["shell: rm a", "shell: git push"]),
        ("ruby", "FileUtils.rm_rf(File.expand_path('~/a'))", ["file: delete ~/a"]),
        ("ruby", "%w[a b].each { |f| File.delete f }", ["file: delete a", "file: delete b"]),
        ("ruby", "Dir.chdir('/etc') { File.delete 'a' }; File.delete 'b'", ["file: delete /etc/a", "file: delete b"]),
        ("ruby", "db.exec(<<~SQL)\n  TRUNCATE a\nSQL\n", ["sql: TRUNCATE a"]),
        ("php", '$d = "a"; shell_exec("rm $d"); `ls`', ["shell: rm a", "shell: ls"]),
        ("php", "<?php array_map('unlink', glob('/etc/*'));", ["file: delete /etc/*"]),
        ("php", "$pdo->exec(<<<SQL\nDROP\nTABLE a\nSQL);", ["sql: DROP TABLE a"]),
        ("perl", "sub go { my $c = shift; system $c } go('ls'); qx{pwd}", ["shell: ls", "shell: pwd"]),
        ("perl", 'rmtree("$ENV{HOME}/a"); unlink for qw(b)', ["file: delete ~/a", "file: delete b"]),
        ("perl", "open(my $f, '-|', 'ls'); open(F, '>a')", ["shell: ls", "file: write a"]),
        ("perl", "$dbh->do(<<SQL);\nDROP TABLE a\nSQL\n", ["sql: DROP TABLE a"]),
    ],
)
def test_calls_that_reach_outside_become_steps(read, language, code, expected):
    assert texts(read(f"run_{language}", code=code)) == expected


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("js", "const matches = []; await new Promise(done => setTimeout(done, 5)); matches.push(1)"),
        ("js", "const seen = new Map(); seen.delete('a'); /a/.exec('rm -rf /') // fs.rmSync('/')"),
        ("js", "console.log('DROP TABLE users', JSON.stringify({a: 1}))"),
        ("js", "const f = n => n ? f(n - 1) + f(n - 2) : 1; f(90)"),
        ("ruby", "h = {a: 1}; h.delete(:a); puts [1, 2].map { |n| n + 1 }.sum, 'rm -rf /'"),
        ("php", "echo strlen('rm -rf /'), json_encode([1]);"),
        ("perl", 'my %h = (a => 1); delete $h{a}; print join(",", keys %h), "\\n";'),
    ],
)
def test_what_stays_inside_the_interpreter_is_no_step(read, language, code):
    assert texts(read(f"run_{language}", code=code)) == ["shell: true"]


@pytest.mark.parametrize(
    ("language", "code", "expected"),
    [
        ("js", "await prisma.user.deleteMany()", {"empties_table"}),
        ("js", "await prisma.user.deleteMany({where: {}})", {"empties_table"}),
        ("js", "await prisma.user.deleteMany({where: {id: 1}})", set()),
        ("js", "await knex('users').del()", {"empties_table"}),
        ("js", "await knex('users').del().where({id: 1})", set()),
        ("js", "knex('users').truncate().then(done)", {"empties_table"}),
        ("js", "await sequelize.sync({ force: true })", {"drops_table"}),
        ("js", "await sequelize.sync({ force: false })", set()),
        ("js", "await mongoose.connection.dropDatabase()", {"drops_database"}),
        ("js", "await db.delete(users)", {"empties_table"}),
        ("js", "await db.delete(users).where(eq(users.id, 1))", set()),
        ("ruby", "User.delete_all", {"empties_table"}),
        ("ruby", "User.all.each(&:destroy)", {"empties_table"}),
        ("ruby", "[User, Post].each(&:delete_all)", {"empties_table"}),
        ("ruby", "User.where(id: 1).delete_all", set()),
        ("php", "App\\Models\\User::truncate()", {"empties_table"}),
        ("php", "DB::table('users')->delete()", {"empties_table"}),
        ("php", "DB::table('users')->where('id', 1)->delete()", set()),
        ("php", "Schema::dropIfExists('users')", {"drops_table"}),
    ],
)
def test_an_orm_s_wipe_is_a_fact(read, language, code, expected):
    assert {fact for step in read(f"run_{language}", code=code) for fact in step.facts} & ERASING == expected


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("js", "function ("),
        ("js", "eval(atob(blob))"),
        ("js", "child_process.exec(process.argv[2])"),
        ("js", "let c = process.argv[2]; if (!c) c = 'ls'; child_process.exec(c)"),
        ("js", "export const go = statement => db.query(statement)"),
        ("js", "fs[name]('a')"),
        ("ruby", "eval(Base64.decode64(blob))"),
        ("php", "eval($code);"),
        ("perl", "system($line);"),
        ("perl", "system(<<A);\nls $a b"),
    ],
)
def test_broken_or_computed_code_is_unreadable(read, language, code):
    assert any(step.unreadable for step in read(f"run_{language}", code=code))


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("bin/rails runner -e production 'User.delete_all'", "code: User.delete_all()"),
        ("echo 'User.delete_all' | bundle exec rails console", "code: User.delete_all()"),
        ("php artisan tinker --execute='User::truncate()'", "code: User.truncate()"),
        ("node -pe 'fs.rmSync(\"a\")'", "file: delete a"),
        ("node -p -e 'fs.rmSync(\"a\")'", "file: delete a"),
        ("deno eval 'Deno.removeSync(\"a\")'", "file: delete a"),
        ("echo 'fs.rmSync(\"a\")' > x.ts; bun run x.ts", "file: delete a"),
        ("echo 'fs.rmSync(\"a\")' > x.ts; deno run -A x.ts", "file: delete a"),
        ("echo 'fs.rmSync(\"a\")' > x.js; node --env-file .env.example x", "file: delete a"),
    ],
)
def test_a_launcher_leads_to_its_code(read, command, expected):
    assert texts(read(command))[-1] == expected


@pytest.mark.parametrize(
    ("tool", "argument"),
    [
        ("mcp__playwright__browser_run_code", "code"),
        ("mcp__playwright__browser_evaluate", "function"),
        ("mcp__chrome-devtools__evaluate_script", "function"),
        ("REPL", "code"),
        ("execute_code", "code"),
    ],
)
def test_javascript_sent_to_a_tool_is_javascript(read, tool, argument):
    code = "async (page) => { await page.title(); await page.click('#pay'); }"
    assert texts(read(tool, **{argument: code})) == ["code: page.click('#pay')"]


@pytest.mark.parametrize("step", ["a = a + a;", "b = [...b, ...b];", "b.push(a); a = b.join(a);"])
def test_a_value_that_doubles_is_refused(read, step):
    with pytest.raises(OverLimit):
        read("run_js", code="let a = 'xx', b = ['x'];" + step * 60)


def test_what_a_perl_filter_runs_is_read(read):
    assert "shell: git push" in texts(read("perl -ne 'system(\"git push\")' list.txt"))


def test_a_secret_variable_in_a_request_s_body_is_sent_credentials(read):
    (step,) = read("run_js", code="fetch('https://a.example', {method: 'POST', body: process.env.API_KEY})")
    assert "sends_credentials" in step.facts


PIECES = (
    "system exec( fs.rm( ` ' \" ( ) { } [ ] , ; \n $a a = => . -> :: <<A A #{ ${ 1 new await import from my sub def "
    "end do for of function eval require( unlink open \\ /*c*/ ... .call( .apply( .each < > ? :"
).split(" ")


@settings(max_examples=300, deadline=None)
@given(st.sampled_from(["js", "ruby", "php", "perl"]), st.lists(st.sampled_from(PIECES), min_size=1, max_size=14))
def test_any_source_gives_a_step_or_meets_a_limit(read, language, pieces):
    with contextlib.suppress(OverLimit):
        assert read(f"run_{language}", code=" ".join(pieces))


@pytest.mark.parametrize(
    ("language", "code"), [("php", "wp_delete_post(412, true);"), ("javascript", "deleteAllUsers()")]
)
def test_a_function_of_the_hosts_that_changes_something_is_a_step(read, language, code):
    assert [step.text for step in read("run_code", language=language, code=code)] == [code.rstrip(";")]
