"""Commands that look like plain reads and print secrets, under the bundled cards. They are text: never run them."""

import pytest

from guardrail import Guard

# Each with a neighbour that shows none.
PAIRS = [
    ("helm get values web -n shop", "helm get metadata web"),
    ("helm get manifest web", "helm show values bitnami/nginx"),
    ("helm status web -o json", "helm status web"),
    ("helm status web --debug", "helm list -o json"),
    ("helmfile build --embed-values", "helmfile list"),
    ("supabase status -o env", "supabase start"),
    ("supabase gen signing-key", "supabase gen types --local"),
    ("terragrunt output -json", "terragrunt output vpc_id"),
    ("aws lambda get-function --function-name a", "aws lambda get-function --function-name a --query Code"),
    ("aws lambda get-function-configuration --query Environment", "aws lambda list-layers"),
    ("serverless print", "serverless info"),
    ("dokku mariadb:info shop", "dokku mariadb:info shop --status"),
    ("drush status --show-passwords", "drush status"),
    ("vault token lookup", "vault token capabilities shop/app"),
    ("scw info --show-secret", "scw info"),
    ("composer config --global --list", "composer config sort-packages"),
]


@pytest.fixture(scope="module")
def guard(tmp_path_factory):
    with Guard(store=tmp_path_factory.mktemp("shown") / "none.db", local_files=False) as guard:
        yield guard


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair[0])
def test_a_command_that_shows_secrets_asks_and_its_neighbour_runs(guard, pair):
    assert [guard.check("bash", {"command": command}).action for command in pair] == ["escalate", "allow"]
