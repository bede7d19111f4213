"""LangChain's own tests of a tool, on a wrapped one."""

import pytest
from guardrail_adapters.langchain import guard_tools
from langchain_tests.integration_tests import ToolsIntegrationTests
from langchain_tests.unit_tests import ToolsUnitTests


class Wrapped:
    tool_invoke_params_example = property(lambda _: {"command": "git status"})
    tool_constructor = property(lambda self: self.wrapped)

    @pytest.fixture(autouse=True)
    def wrap(self, tools, make_guard):
        self.wrapped = guard_tools(tools, make_guard())[0]


class TestUnit(Wrapped, ToolsUnitTests):
    pass


class TestIntegration(Wrapped, ToolsIntegrationTests):
    pass
