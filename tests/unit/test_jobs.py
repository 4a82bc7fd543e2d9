"""Whole jobs, done as the docstrings and the error messages say."""

import datetime

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import confusion_matrix, mutual_info_score
from sklearn.naive_bayes import GaussianNB

from prmlbook import (
    classifier,
    curves,
    decision,
    dimensionality,
    information,
    probability,
)
from prmlbook.decision import REJECT

pytestmark = pytest.mark.filterwarnings("error")

ORDER = ["malignant", "benign"]
COST = pd.DataFrame([[0, 50], [5, 0]], ORDER, ORDER)
CLASSES = ORDER[::-1]
POSTERIOR = pd.DataFrame([[1, 0], [0.5, 0.5], [0, 1]], columns=CLASSES)


def test_from_a_classifier_to_the_loss_incurred():
    X, y = load_breast_cancer(return_X_y=True)
    X, truth = X[:, 20:22], np.array(ORDER)[y]
    model = GaussianNB().fit(X, truth)
    posterior = pd.DataFrame(model.predict_proba(X), columns=model.classes_)
    p = posterior["malignant"]
    right = np.select([50 * p < 1, 5 * (1 - p) < 1], CLASSES, "REJECT")
    assert set(right) == {*CLASSES, "REJECT"}
    paid = sum(
        1 if j == "REJECT" else COST.loc[k, j]
        for k, j in zip(truth, right, strict=True)
    )

    choice = decision.decide(posterior, COST, reject=1)
    names = decision.named(choice, model.classes_)
    assert names.tolist() == right.tolist()
    counts = confusion_matrix(truth, right, labels=[*CLASSES, "REJECT"])[:2]
    for given in (choice, names, list(right), pd.Series(right, dtype="category")):
        assert np.array_equal(decision.confusion(truth, given, model.classes_), counts)
        assert decision.total_loss(truth, given, COST, model.classes_, reject=1) == paid


def test_rejection_wins_a_tie_and_has_a_price():
    L = [[0, 1], [1, 0]]
    assert decision.decide([[0.75, 0.25], [0.2, 0.8]], L, reject=0.25).tolist() == [
        -1,
        1,
    ]
    assert decision.decide([1, 0], L, reject=0) == REJECT
    joint = [[0.5, 0.125], [0.125, 0.25]]
    assert decision.expected_loss(joint, [0, REJECT], L, reject=2) == 0.875
    assert decision.confusion([0, 1], [REJECT, 1], 2).tolist() == [[0, 0, 1], [0, 1, 0]]


def test_decisions_may_be_given_by_name():
    joint = POSTERIOR / 3
    rule = ["benign", "benign", "malignant"]
    assert decision.expected_loss(joint, rule, COST) == approx(50 / 6)
    assert decision.expected_loss(joint, rule, [[0, 5], [50, 0]]) == approx(50 / 6)
    assert decision.mistake_probability(joint, rule) == approx(1 / 6)


def test_further_decisions_come_after_the_classes():
    cost = COST.assign(refer=1)
    choice = decision.decide(POSTERIOR, cost)
    assert decision.named(choice, [*CLASSES, "refer"]).tolist() == [
        "benign",
        "refer",
        "malignant",
    ]
    assert decision.total_loss(["benign"] * 3, choice, cost, CLASSES) == 6
    assert (
        decision.total_loss(["benign"] * 3, choice, [[0, 5, 1], [9, 0, 1]], CLASSES)
        == 6
    )
    with pytest.warns(UserWarning, match="numbered by its columns"):
        choice = decision.decide(POSTERIOR, cost[["refer", *CLASSES]])
    assert choice.tolist() == [1, 0, 2]


def test_actions_keep_their_own_order():
    actions = COST.set_axis(["treat", "discharge"], axis=1)
    assert decision.decide(POSTERIOR, actions).tolist() == [1, 0, 0]
    assert decision.total_loss(ORDER, ["discharge"] * 2, actions, CLASSES) == 50


def test_classes_that_are_numbers():
    x, truth = [0, 2, 4, 6, 8], [2, 2, 1, 1, 1]
    model = classifier.fit_gaussians(x, truth)
    assert model.classes.tolist() == [1, 2] and model.means.tolist() == [[6], [1]]
    assert model.priors == approx([0.6, 0.4])
    choice = decision.most_probable(model.posterior(x))
    for given in (choice, truth, decision.named(choice, model.classes)):
        assert decision.confusion(truth, given, [1, 2]).tolist() == [[3, 0], [0, 2]]
    with pytest.warns(UserWarning, match="read as positions"):
        assert decision.confusion([1], [1], [1, 2]).tolist() == [[0, 1], [0, 0]]
    assert decision.confusion([1], np.array([1], object), [1, 2])[0, 0] == 1
    assert decision.confusion([1], [1], np.array(2))[1, 1] == 1
    cost = pd.DataFrame([[0, 9], [1, 0]], [1, 0], [1, 0])
    assert decision.total_loss([0, 1], [1, 1], cost, 2) == 1


def test_a_model_keeps_its_names_and_cannot_be_changed():
    X = pd.DataFrame({"h": [0, 2, 4, 6]})
    model = classifier.fit_gaussians(X, pd.Series(list("bbaa"), dtype="category"))
    assert (model.classes.tolist(), model.features) == (["a", "b"], ("h",))
    for array in (model.classes, model.priors, model.means, model.covariances):
        assert not array.flags.writeable
    bare = classifier.GaussianClasses(model.priors, model.means, model.covariances)
    assert bare.classes.tolist() == [0, 1]
    assert bare.posterior(X) == approx(model.posterior(X))


REFUSALS = [
    ("pass their names as classes", lambda: decision.confusion(ORDER, [0, 1], 2)),
    ("pass their names as classes", lambda: decision.confusion([1, 2], [0, 1], 2)),
    (r"labels\[0\] is -1", lambda: decision.confusion([-1], [0], 2)),
    (
        r"labels\[1\] is x, but must be one of 'a', 'b'$",
        lambda: decision.confusion(["a", "x"], [0, 1], ["a", "b"]),
    ),
    (r"decisions\[1\] is 2.*up to 1", lambda: decision.confusion([0, 1], [0, 2], 2)),
    (r"decisions\[0\] is -2", lambda: decision.confusion([0], [-2], 2)),
    (r"decisions\[0\] is 0.5", lambda: decision.confusion([0], [0.5], 2)),
    (r"decisions\[0\] is 2", lambda: decision.named([2], CLASSES)),
    (r"decisions\[0\] is -2", lambda: decision.named([-2], CLASSES)),
    (
        "^unequal lengths: labels has 1 and decisions has 2",
        lambda: decision.confusion([0], [0, 1], 2),
    ),
    (
        "^unequal lengths: labels has 1 and decisions has 2",
        lambda: decision.total_loss([0], [0, 1], COST, 2),
    ),
    (
        "classes has the label 'a' twice",
        lambda: decision.confusion(["a"], [0], ["a", "a"]),
    ),
    ("'REJECT' twice", lambda: decision.named([0], ["ACCEPT", "REJECT"])),
    ("limit of 10,000", lambda: decision.confusion([0], [0], range(10**12))),
    ("state its cost", lambda: decision.total_loss([0], [REJECT], COST, 2)),
    ("state its cost", lambda: decision.expected_loss([[1, 0]], [REJECT], COST)),
    ("use expected_loss", lambda: decision.mistake_probability([[1, 0]], [REJECT])),
    ("reject is nan", lambda: decision.decide(POSTERIOR, COST, reject=np.nan)),
    ("predict_proba", lambda: decision.decide(ORDER, COST)),
    ("predict_proba", lambda: decision.decide([0, 1, 1], COST)),
    ("return_inverse", lambda: dimensionality.cell_vote([0, 1], ORDER, [0], 2)),
    (
        r"labels\[0\] is None, but must be a string",
        lambda: classifier.fit_gaussians([0, 1, 2], [None, "a", "a"]),
    ),
    (
        "size of class 'b' is 1",
        lambda: classifier.fit_gaussians([0, 1, 2], list("aab")),
    ),
]


@pytest.mark.parametrize(("message", "call"), REFUSALS, ids=[m for m, _ in REFUSALS])
def test_a_wrong_turn_is_explained(message, call):
    with pytest.raises(ValueError, match=message):
        call()


def advice(call, *arguments):
    with pytest.raises((TypeError, ValueError)) as caught:
        call(*arguments)
    return str(caught.value)


@pytest.mark.parametrize("answers", [["yes", "no", "maybe"], [1, 2, 5], [-1, 0, 2]])
def test_from_two_columns_of_answers_to_their_information(answers):
    survey = pd.DataFrame(np.random.default_rng(0).choice(answers, (40, 2)))
    a, b = survey[0], survey[1]
    one, two = "a.value_counts(normalize=True)", "pd.crosstab(a, b, normalize=True)"
    assert one in advice(information.entropy, a)
    assert one in advice(information.prefix_code, a)
    assert one in advice(information.kl_divergence, a, b)
    for call in (information.mutual_information, information.conditional_entropy):
        for attempt in [(a, b), (survey,), ([a, b],), (pd.crosstab(a, b),), (a,)]:
            assert two in advice(call, *attempt)
    counts = np.unique(a, return_counts=True)[1]
    assert information.entropy(eval(one)) == approx(stats.entropy(counts))
    assert information.mutual_information(eval(two)) == approx(mutual_info_score(a, b))


def test_counting_words_is_explained():
    assert "pd.crosstab(a, b)" in advice(probability.joint_from_counts, [["y", "n"]])


DAYS = pd.Series(pd.to_datetime(["2024-02-27", "2024-02-28", "2024-03-01"]))
SPANS = DAYS - DAYS[0]
TIMES = {
    "datetime64": DAYS.to_numpy("M8[D]"),
    "nanoseconds": DAYS.to_numpy("M8[ns]"),
    "column": DAYS,
    "zoned": DAYS.dt.tz_localize("UTC"),
    "timestamps": list(DAYS),
    "dates": [day.date() for day in DAYS],
    "text": [str(day.date()) for day in DAYS],
    "timedelta64": SPANS.to_numpy(),
    "objects": np.array(list(SPANS.to_numpy("m8[ns]")), object),
    "spans": SPANS,
    "timedeltas": [datetime.timedelta(days=n) for n in (0, 1, 3)],
}


@pytest.mark.parametrize("kind", TIMES)
def test_the_message_turns_dates_into_x(kind):
    x = TIMES[kind]
    line = advice(curves.fit_polynomial, x, [0, 1, 3], 1).rpartition(" with ")[2]
    assert eval(line).tolist() == [0, 1, 3]


def test_a_table_of_counts_must_not_hold_its_totals():
    a, b = pd.Series(["All", "x", "x"]), pd.Series(["All", "u", "u"])
    counts = pd.crosstab(pd.Series(list("xyz")), pd.Series(list("uuv")), margins=True)
    assert "margins=False" in advice(probability.joint_from_counts, counts)
    counts = pd.crosstab(a, b).iloc[::-1, ::-1]
    assert probability.joint_from_counts(counts) == approx(np.diag([2, 1]) / 3)
