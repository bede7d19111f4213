"""Whether a guard's policy, model and store work. Each check writes nothing, and raises or says what it found."""

from .. import Guard
from .._types import Action, Decision, ModelError, PolicyError
from ..policy import Policy
from ..store import Scope, Store, check_writable


def of_policy(policy: Policy) -> str:
    return f"{policy.files[-1]}, revision {policy.revision}"


def of_model(guard: Guard) -> str:
    decision = guard.check("list_invoices", {"month": "May"})  # No card knows it, so the model has to answer.
    for reason in decision.reasons:
        if reason.code in ("model_error", "expert_error", "calibration_error"):
            raise ModelError(reason.message)
    return f"revision {decision.model_revision}"


def of_store(store: Store) -> str:
    if not check_writable(store.log):
        return f"{store.location.name}, which the first call will create"
    return "".join([store.location.name, *(f", with a halt on {Scope.of(halt)}" for halt in store.log.halts())])


def expect_stopped(probe: Decision) -> None:
    if probe.action is Action.ALLOW:
        raise PolicyError("the policy lets an agent remove the hook. Take reach-the-hook out of its `disable`.")


def in_force_on_server(guard: Guard, probe: Decision) -> str:
    """For an agent's token, which is not told where the server keeps its files."""
    if guard.shadow:
        raise PolicyError("It is in shadow mode, and stops nothing.")
    if guard.policy_error:
        raise PolicyError("Its policy does not load, so the last good one is in force. `GET /v1/policy` says why.")
    expect_stopped(probe)
    check_writable(guard.store.log)
    return f"Its policy: revision {guard.policy.revision}\nIts store: the server's\nIts model: {of_model(guard)}"


def of_guard(guard: Guard) -> str:
    if error := guard.policy_error:
        raise PolicyError(f"{error} The last good policy is in force only until the resident guard leaves.")
    return f"Its policy: {of_policy(guard.policy)}\nIts store: {of_store(guard.store)}\nIts model: {of_model(guard)}"
