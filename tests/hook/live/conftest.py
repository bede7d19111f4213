"""Gemini CLI and Codex themselves: a pinned copy of each, in a scratch home, with a scripted model on loopback."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest


class Model(ThreadingHTTPServer):
    """It plays a script: a tool's name with its arguments is a call, and a function is something done between calls.

    It is also the host's proxy, and passes nothing on. So the host can reach no other machine.
    """

    def __init__(self, host):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host, self.url = host, f"http://127.0.0.1:{self.server_port}"
        self.script, self.last_request, self.strays = iter(()), None, []

    def next_call(self):
        while callable(step := next(self.script, None)):
            step()
        return step


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if not self.path.endswith(self.server.host.route):
            return self.do_CONNECT()
        self.server.last_request = json.loads(body)
        events = self.server.host.stream(self.server.next_call())
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        return self.wfile.write("".join(f"data: {json.dumps(event)}\n\n" for event in events).encode())

    def do_CONNECT(self):
        self.server.strays.append(self.path)
        self.send_error(403)

    do_GET = do_CONNECT

    def log_message(self, *_):
        pass


class Host:
    def __init__(self, cache, home, project):
        self.program, self.home, self.project = self._installed(cache), home, project
        self.model = Model(self)
        self.environment = {
            "HOME": str(home),
            "PATH": f"{Path(shutil.which('node')).parent}{os.pathsep}{os.defpath}",
            "GUARDRAIL_HOME": os.environ["GUARDRAIL_HOME"],
            "HTTP_PROXY": self.model.url,
            "HTTPS_PROXY": self.model.url,
            "NO_PROXY": "127.0.0.1",
        }
        (home / f".{self.name}").mkdir(parents=True)
        self.configure()

    def _installed(self, cache):
        folder = cache / self.package.rpartition("/")[2]
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", *self.npm_options]
                subprocess.run(["npm", "install", "--prefix", f"{scratch}/copy", *quietly, self.package], check=True)
                Path(scratch, "copy").rename(folder)
        return str(folder / "node_modules" / ".bin" / self.name)

    def start(self, prompt, *script):
        self.model.script = iter(script)
        return subprocess.run(
            [self.program, *self.options, prompt], cwd=self.project, env=self.environment, stdin=subprocess.DEVNULL,
            capture_output=True, text=True, timeout=600,
        )  # fmt: skip

    def play(self, prompt, *script):
        """Returns what the model was told of each call."""
        done = self.start(prompt, *script)
        assert done.returncode == 0, done.stderr
        return self.results(self.model.last_request)


class Gemini(Host):
    name, package, npm_options = "gemini", "@google/gemini-cli@0.61.0", ("--omit=optional",)
    transcripts, route = "tmp", ":streamGenerateContent?alt=sse"
    options = ("--model", "gemini-2.5-flash", "--approval-mode", "yolo", "--prompt")

    def configure(self):
        self.environment |= {
            "GEMINI_API_KEY": "none",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_CLI_NO_RELAUNCH": "1",
            "GEMINI_CLI_SYSTEM_SETTINGS_PATH": str(self.home / "system" / "settings.json"),
        }
        settings = {
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "tools": {"useRipgrep": False},
        }
        (self.home / ".gemini" / "settings.json").write_text(f"// A comment.\n{json.dumps(settings, indent=2)}\n")

    def would_run_hooks(self):
        """With no terminal, it does not even start in a folder that it does not trust."""
        return "not running in a trusted directory" not in self.start("Hello.").stderr

    def trust(self):
        (self.home / ".gemini" / "trustedFolders.json").write_text(json.dumps({str(self.project): "TRUST_FOLDER"}))

    def shell(self, command, folder="."):
        return "run_shell_command", {"command": command, "dir_path": folder}

    def write(self, name):
        return "write_file", {"file_path": name, "content": "Hello"}

    def stream(self, call):
        part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": "Done."}
        return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]

    def results(self, request):
        parts = (part for content in request["contents"] for part in content["parts"])
        return [str(part["functionResponse"]["response"]) for part in parts if "functionResponse" in part]


class Codex(Host):
    name, package, npm_options = "codex", "@openai/codex@0.169.0", ()
    transcripts, route = "sessions", "/responses"
    options = ("exec", "--skip-git-repo-check", "--sandbox", "danger-full-access")  # Its own fails in a container.

    def configure(self):
        self.config = self.home / ".codex" / "config.toml"
        self.config.write_text(f"""
model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = {{ apps = false, plugins = false, shell_snapshot = false }}
model_providers.scripted = {{ name = "Scripted", base_url = "{self.model.url}/v1", wire_api = "responses" }}
""")

    def hooks(self):
        """As Codex lists them in /hooks."""
        requests = [
            {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "1"}}},
            {"method": "initialized"},
            {"id": 2, "method": "hooks/list", "params": {"cwds": [str(self.project)]}},
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen([self.program, "app-server"], cwd=self.project, env=self.environment, **pipes) as server:
            print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
            return next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == 2)["result"]["data"][0]

    def would_run_hooks(self):
        return any(hook["trustStatus"] == "trusted" for hook in self.hooks()["hooks"])

    def trust(self):
        """With the keys and hashes that Codex gives, so that `doctor`'s own are put to the test."""
        with self.config.open("a") as config:
            print(f'[projects.{json.dumps(str(self.project))}]\ntrust_level = "trusted"', file=config, flush=True)
            for hook in self.hooks()["hooks"]:
                config.write(f'[hooks.state.{json.dumps(hook["key"])}]\ntrusted_hash = "{hook["currentHash"]}"\n')

    def shell(self, command, folder="."):
        return "exec_command", {"cmd": command, "workdir": folder, "login": False}

    def write(self, name):
        return "apply_patch", f"*** Begin Patch\n*** Add File: {name}\n+Hello\n*** End Patch\n"

    def stream(self, call):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
        if call and isinstance(call[1], str):
            item = {"type": "custom_tool_call", "name": call[0], "input": call[1], "call_id": os.urandom(8).hex()}
        elif call:
            arguments = json.dumps(call[1])
            item = {"type": "function_call", "name": call[0], "arguments": arguments, "call_id": os.urandom(8).hex()}
        return [
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": "scripted"}},
        ]

    def results(self, request):
        return [str(item["output"]) for item in request["input"] if item.get("type", "").endswith("_call_output")]


@pytest.fixture(params=[Gemini, Codex], ids=lambda kind: kind.name)
def host(request, tmp_path, project, monkeypatch):
    """This process gets the host's environment too, so that `install` and `doctor` see only the scratch home."""
    if not os.environ.get("GUARDRAIL_TEST_HOSTS"):
        pytest.skip("set GUARDRAIL_TEST_HOSTS=1 to install Gemini CLI and Codex from npm, and run them")
    host = request.param(request.config.cache.mkdir(f"hosts-{sys.platform}"), tmp_path / "home", project)
    for name in set(os.environ) - {"PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    for name, value in host.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("guardrail.hook.setup._places.system_folder", lambda *_: host.home / "system")
    monkeypatch.chdir(project)
    threading.Thread(target=host.model.serve_forever, daemon=True).start()
    with host.model:
        yield host
        host.model.shutdown()
    assert host.model.strays == []
