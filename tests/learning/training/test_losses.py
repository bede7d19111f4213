import random

import numpy as np
import pytest

from guardrail.learning.training._samples import shuffled
from guardrail.model import STEP_QUESTIONS, Tail, action_input

torch = pytest.importorskip("torch", reason='needs the "train" extra')

from guardrail.learning.training._export import fit_action_head  # noqa: E402
from guardrail.learning.training._losses import bag_losses, bag_policy_losses, policy_loss, proper_reward  # noqa: E402


@pytest.mark.parametrize("ordered", [False, True])
def test_no_forecast_is_rewarded_more_than_the_targets_themselves(ordered):
    torch.manual_seed(0)
    targets = torch.tensor([0.1, 0.6, 0.3])
    others = proper_reward(targets.log() + 0.5 * torch.randn(500, 3), targets, ordered=ordered)
    assert others.max() < proper_reward(targets.log(), targets, ordered=ordered)


def test_a_near_level_is_rewarded_more_than_a_far_one_only_in_a_score():
    targets, near_and_far = torch.tensor([1.0, 0, 0]), torch.tensor([[0.0, 3, 0], [0, 0, 3]])
    assert proper_reward(near_and_far, targets, ordered=True).diff() < -0.1
    assert proper_reward(near_and_far, targets, ordered=False).diff().abs() < 1e-6


def test_the_policy_gradient_alone_finds_the_targets():
    torch.manual_seed(0)
    targets, logits = torch.tensor([0.1, 0.6, 0.3]), torch.zeros(3, requires_grad=True)
    optimizer = torch.optim.SGD([logits], 0.02)
    for _ in range(200):
        optimizer.zero_grad()
        policy_loss(logits.expand(32, 3), targets, 0.1, ordered=True).mean().backward()
        optimizer.step()
    assert logits.softmax(0).tolist() == pytest.approx(targets.tolist(), abs=0.03)


@pytest.mark.parametrize("losses", [bag_losses, lambda *given: bag_policy_losses(*given, 0.2)])
def test_a_dangerous_call_teaches_only_its_worst_row(losses):
    logits = torch.tensor([[2.0, 0, 2, 0, 2, 0, 0, 0, 0], [0, 1, 0, 1, 0, 0, 0, 1, 1]], requires_grad=True)
    losses(logits, torch.tensor([0, 0]), torch.ones(1, 6)).sum().backward()
    assert logits.grad.abs().sum(1).bool().tolist() == [False, True]


def test_shuffled_markers_are_traced_back_to_their_options():
    def options(wordings):
        return [(wording.instructions, option) for wording in wordings for option in wording.options]

    asked, places = shuffled(STEP_QUESTIONS, random.Random(1))
    assert options(asked) != options(STEP_QUESTIONS)
    assert [options(asked)[place] for place in places] == options(STEP_QUESTIONS)


def test_the_action_head_learns_which_states_go_with_wrong_answers():
    rng = np.random.default_rng(0)
    states = rng.normal(size=(400, 8)).astype(np.float32)
    weights = fit_action_head([action_input(state, [0.8, 0.2]) for state in states], list(states[:, 0] > 0))
    tail = Tail({"ngrams": np.zeros((1, 9)), **{name: tensor.numpy() for name, tensor in weights.items()}}, 1e-12)
    right, wrong = (tail.act_probability(sign * np.eye(8, dtype=np.float32)[0], [0.8, 0.2]) for sign in (1, -1))
    assert right > 0.8
    assert wrong < 0.2
