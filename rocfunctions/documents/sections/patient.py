"""From one patient's score, or a published DLR, to a probability and the next action.

The primer's Step 7 and the report's Bedside sheet are both this section. Each defines the names that it
reads: `band_row` in the columns `band_names`, `band_ratios`, `band_lower` and `band_upper`; `bands_filled`,
the number of bands that hold somebody; and `lowest_score` and `highest_score`, which are text if unbounded.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rocfunctions.documents.blocks import (
    ANY_NUMBER,
    ANY_TEXT,
    PROBABILITY,
    Beside,
    Block,
    Caution,
    Field,
    Form,
    Heading,
    Note,
    NumberRule,
    ResultLine,
    Sentence,
    header_row,
)
from rocfunctions.documents.contents import LOWER, UPPER, Formula, literal, quiet
from rocfunctions.documents.sections.diagrams import nomogram
from rocfunctions.documents.sections.messages import Messages, all_cautions, first_problem
from rocfunctions.documents.styles import PERCENT, RATIO, RISK, Tone
from rocfunctions.wording.bands import thin_band
from rocfunctions.wording.numbers import NO_VALUE

WAIT_TEST, TEST_TREAT = 0.1, 0.8
WIDTHS = (30, 14, 14, 14, 2)  # the nomogram needs 60 more
PUBLISHED_RATIO = NumberRule("Type a likelihood ratio above 0, such as 7.4.", 1e-12)
DASH = f'"{NO_VALUE}"'
ENDS = ("lower", "upper")
THIN_BAND = thin_band([0], "This band")
UNPROVEN = "This marker has not been shown to do better than chance."


@dataclass(frozen=True)
class ExamplePatient:
    """Who stands in for blank yellow cells while the condition `applies`."""

    applies: str
    score: float
    prior: float


@dataclass(frozen=True)
class Bayes:
    """The formulas for the probability after a likelihood ratio, and for the action at a probability."""

    posterior: Callable[[str], str]
    action: Callable[[str], str]
    failure: str = "These numbers give no probability."


def patient(marker: Field, bayes: Bayes, prior: float | None = None) -> list[Block]:
    """The inputs and results, beside the nomogram. It prints as a page for the patient's notes."""

    def hint(name: str) -> Field:
        return Field(Formula(f"{name}_hint"), look="hint", span=2)

    unused: dict[str, Tone] = {"is_published": "muted"}
    published = [Field(None, name=f"published_{part}", rule=PUBLISHED_RATIO) for part in ("dlr", *ENDS)]
    before = Field(prior, PERCENT, name="prior", rule=PROBABILITY)
    inputs = Form(
        [
            ["Patient", Field(None, name="patient_name", rule=ANY_TEXT, span=3)],
            ["Date", Field(None, "d mmm yyyy", name="patient_date", rule=ANY_TEXT)],
            ["Marker", marker],
            ["The patient's score", Field(None, name="score", rule=ANY_NUMBER, tones=unused), hint("score")],
            ["Or a published DLR and 95% CI", *published],
            ["Probability before the test", before, hint("prior")],
            ["Wait below", Field(WAIT_TEST, PERCENT, name="wait_test", rule=PROBABILITY)],
            ["Treat above", Field(TEST_TREAT, PERCENT, name="test_treat", rule=PROBABILITY)],
        ]
    )
    move = 'opening_words&" to "&posterior_words&interval_words&"."'
    finding = f'IF(ISNUMBER(posterior_probability),{move}&" "&advice,{literal(bayes.failure)})'
    headline = Formula(f'IF(patient_problem="",{finding},patient_problem)')
    left: list[Block] = [
        inputs,
        Sentence(headline, lines=3, name="reading", tones={"NOT(is_clear_cut)": "caution"}),
        _results(bayes),
        Caution(Formula("patient_cautions"), lines=3, name="bedside_cautions"),
    ]
    interval = [f"posterior_{end}" for end in ENDS]
    chart = nomogram("prior_used", "posterior_probability", interval, ("wait_test", "test_treat"))
    return [
        Beside(left, [chart], 4, 1),
        Note(
            "The thresholds of 10% and 80% are illustrations, not advice: set them with the patient. A "
            "diagnostic likelihood ratio (DLR) applies to patients like those in the study. The 95% CI "
            "allows for uncertainty in the DLR, but not in the probability before the test. The nomogram's "
            "scales end at 0.1% and 99.9%."
        ),
    ]


def _percent(probability: str) -> str:
    return f'FIXED(100*{probability},1)&"%"'


def bounded(label: str) -> Formula:
    """With "at least" or "at most", where only one end of the CI is known."""
    return Formula(f'"{label}"&IF(bound="","",", "&bound)')


def _results(bayes: Bayes) -> Form:
    def answer(formula: str) -> Formula:
        return Formula(f'IF(patient_problem="",{formula},{DASH})')

    def action(probability: str) -> str:
        return f"IF(can_advise,{bayes.action(probability)},{DASH})"

    of_band = 'IF(bound="",INDEX(band_ratios,band_row),IF(bound="at least",ratio_lower,ratio_upper))'
    ratios = [Field(answer(f"IF(is_published,published_dlr,{of_band})"), RATIO, name="ratio", look="result")]
    after = [Field(quiet(bayes.posterior("ratio")), RISK, name="posterior_probability", look="result")]
    # "At least 5%" is no reason to wait, nor "at most 90%" to treat.
    next_step = f'IF(AND(bound<>"",crosses),"Test",{action("posterior_probability")})'
    actions = [Field(quiet(next_step), name="next_step", look="result")]
    for end in ENDS:
        ratio = f"IF(is_published,IF(has_interval,published_{end},{DASH}),INDEX(band_{end},band_row))"
        ratios.append(Field(answer(ratio), RATIO, name=f"ratio_{end}"))
        after.append(Field(quiet(bayes.posterior(f"ratio_{end}")), RISK, name=f"posterior_{end}"))
        actions.append(Field(quiet(action(f"posterior_{end}")), name=f"action_{end}"))
    band = answer('IF(is_published,"Not used",INDEX(band_names,band_row))')
    return Form(
        [
            header_row(None, "Result", LOWER, UPPER),
            ["Band of scores", Field(band, name="band", look="result")],
            [bounded("DLR"), *ratios],
            [bounded("Probability after the test"), *after],
            ["Next action", *actions],
        ]
    )


def patient_workings(
    no_marker: Messages, doubts: Messages, example: ExamplePatient | None = None
) -> list[Block]:
    """For a working sheet. `no_marker` says why the bands cannot be used, and `doubts` what to beware of."""
    by_score = {
        **no_marker,
        "bands_filled<2": "These bands do not fit the marker: one holds everybody, so there is no advice.",
        "NOT(ISNUMBER(score_used))": "Type the patient's score as a number, or else a published DLR.",
        'AND(NOT(ISNUMBER(INDEX(band_ratios,band_row))),INDEX(band_ratios,band_row)&""<>"∞")': (
            "Nobody in the study scored in this band, so there is no advice."
        ),
    }
    problems = {
        **{f"IF(is_published,FALSE,{when})": text for when, text in by_score.items()},
        "AND(is_published,N(published_dlr)<=0)": "Type the published DLR as a number above 0, or clear it.",
        "AND(is_published,COUNTA(published_lower,published_upper)>0,NOT(has_interval))": (
            "Type both ends of the published DLR's 95% CI, the lower one first, or neither."
        ),
        "OR(NOT(ISNUMBER(prior_used)),prior_used<0,prior_used>1)": (
            "Type the probability before the test, such as 10%."
        ),
        "OR(prior_used=0,prior_used=1)": "There is no probability to update: type one between 0% and 100%.",
    }
    cautions = {
        "is_published": "The published DLR is used, and the score is not. Clear it to use the score.",
        'bound="at least"': "Nobody without the condition scored in this band: only a lower limit is known.",
        'bound="at most"': "Nobody with the condition scored in this band: only an upper limit is known.",
        **{f'AND(NOT(is_published),patient_problem="",{when})': text for when, text in doubts.items()},
    }
    return [
        Heading("One patient"),
        *_typed(example),
        *_steps(),
        *first_problem("patient_problem", "Why there is no result", problems),
        *first_problem("advice", "The advice", _ADVICE),
        *all_cautions("patient_cautions", "Cautions", cautions),
    ]


def _typed(example: ExamplePatient | None) -> list[Block]:
    """The example is in no yellow cell, so it cannot stay behind when other data or a name are entered."""
    studied = 'IF(COUNT(lowest_score,highest_score)=2,"Studied: "&lowest_score&" to "&highest_score,"")'
    used = {name: f'IF({name}="","",{name})' for name in ("score", "prior")}
    hints = {"score": studied, "prior": literal("In your own setting")}
    opening = literal("The")
    if example:
        applies = f'{example.applies},patient_name="",NOT(is_published)'
        for name, value, format in ("score", example.score, "g"), ("prior", example.prior, ".1%"):
            stands_in = f'AND({applies},{name}="")'
            used[name] = f"IF({stands_in},{literal(value)},{used[name]})"
            hints[name] = f'IF({stands_in},"Example: {value:{format}}",{hints[name]})'
        opening = f'IF(AND({applies},OR(score="",prior="")),"In the example, the",{opening})'
    words = f'{opening}&" probability moves from "&{_percent("prior_used")}'
    return [
        *(ResultLine(f"The {key} in use", quiet(used[key], ""), name=f"{key}_used") for key in used),
        *(ResultLine(f"The hint for the {key}", quiet(hints[key], ""), name=f"{key}_hint") for key in hints),
        ResultLine("The probability before the test, in words", quiet(words, ""), name="opening_words"),
    ]


def _steps() -> list[Block]:
    has_interval = (
        "AND(COUNT(published_lower,published_upper)=2,published_lower>=0,"
        "published_lower<=published_dlr,published_dlr<=published_upper)"
    )
    bound = (
        'IF(OR(is_published,patient_problem<>""),"",IF(INDEX(band_ratios,band_row)&""="∞","at least",'
        'IF(INDEX(band_ratios,band_row)=0,"at most","")))'
    )
    is_outside = (
        "AND(NOT(is_published),OR(AND(ISNUMBER(lowest_score),score_used<lowest_score),"
        "AND(ISNUMBER(highest_score),score_used>highest_score)))"
    )
    in_order = "AND(COUNT(wait_test,test_treat)=2,wait_test>=0,wait_test<=test_treat,test_treat<=1)"
    after = (
        'IF(bound<>"",bound&" ",IF(posterior_probability>=0.9995,"over ",IF(posterior_probability<0.0005,'
        f'"under ","")))&{_percent("MAX(0.001,MIN(0.999,1*posterior_probability))")}'
    )
    lower, upper = (_percent(f"posterior_{end}") for end in ENDS)
    interval = f'IF(bound=""," (95% CI "&{lower}&" to "&{upper}&")","")'
    steps = {
        "is_published": ("A published DLR is typed", Formula('published_dlr<>""')),
        "has_interval": ("It has a 95% CI", Formula(has_interval, "FALSE")),
        "bound": ("A group is absent from the band, so the DLR is", quiet(bound, "")),
        "is_outside": ("The score is outside those in the study", Formula(is_outside, "FALSE")),
        "thresholds_in_order": ("The thresholds are in order", Formula(in_order, "FALSE")),
        "can_advise": ("An action can be advised", Formula("AND(thresholds_in_order,NOT(is_outside))")),
        "crosses": ("The 95% CI crosses a threshold", Formula("action_lower<>action_upper")),
        "is_clear_cut": ("The advice is clear-cut", Formula(f"AND(next_step<>{DASH},NOT(crosses))")),
        "posterior_words": ("The probability after the test, in words", quiet(after, "")),
        "interval_words": ("Its 95% CI, in words", quiet(interval, "")),
    }
    return [ResultLine(label, step, name=name) for name, (label, step) in steps.items()]


_ADVICE: Messages = {
    "is_outside": "This score is outside those in the study, so no action is advised: check it and its unit.",
    "NOT(thresholds_in_order)": "For the next action, type both thresholds, the lower one first.",
    'AND(action_lower="Wait",action_upper="Treat")': (
        "The 95% CI crosses both thresholds, so the next action is uncertain."
    ),
    'AND(crosses,action_lower="Wait")': (
        "The 95% CI crosses the threshold for waiting, so the next action is uncertain."
    ),
    "crosses": "The 95% CI crosses the threshold for treatment, so the next action is uncertain.",
    'next_step="Wait"': "That is below the threshold for waiting: the condition is ruled out for now.",
    'next_step="Treat"': "That is above the threshold for treatment: plan treatment.",
    'next_step="Test"': "That lies between the thresholds: assess further.",
}
