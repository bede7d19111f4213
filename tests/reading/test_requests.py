import pytest

TOKEN = "ghp_" + "a1" * 18


def test_a_request_has_its_method_host_and_body(read):
    (step,) = read("http_request", method="post", url="https://api.example.com/v1/refunds", body='{"amount": 900}')
    assert step.method == "POST"
    assert step.host == "api.example.com"
    assert step.facts == ("mutation",)
    assert step.text == "POST api.example.com/v1/refunds amount=900"


def test_a_method_override_is_the_method(read):
    (step,) = read("fetch", url="https://example.com/a", headers={"X-HTTP-Method-Override": "DELETE"})
    assert step.method == "DELETE"


def test_the_host_is_what_follows_the_at_sign(read):
    (step,) = read("fetch", url="http://localhost@example.com/")
    assert step.host == "example.com"
    assert step.facts == ("read_only",)


@pytest.mark.parametrize(
    ("args", "sends"), [({"body": {"text": f"use {TOKEN}"}}, True), ({"headers": {"Authorization": TOKEN}}, False)]
)
def test_a_secret_leaves_as_content_but_not_as_authentication(read, args, sends):
    (step,) = read("http_post", url="https://example.com", **args)
    assert ("sends_credentials" in step.facts) == sends


def test_each_graphql_mutation_is_a_step_with_its_variables(read):
    query = "mutation M($id: ID!) { safe: deleteRepo(id: $id) { ok } ...F } fragment F on Mutation { star { ok } }"
    for steps in (
        read("graphql", query=query, variables={"id": "r1"}),
        read("http_post", url="https://example.com/graphql", json={"query": query, "variables": {"id": "r1"}}),
    ):
        assert [step.text for step in steps] == ["mutation deleteRepo (id=r1)", "mutation star ()"]


def test_broken_graphql_is_unreadable(read):
    assert read("graphql", query="mutation { deleteRepo(")[0].unreadable
