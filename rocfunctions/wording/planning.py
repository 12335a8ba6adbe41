"""How many people a study needs, in words."""

from rocfunctions.wording.cautions import SMALL_GROUP, small_group
from rocfunctions.wording.numbers import counted, rate, whole
from rocfunctions.wording.sources import Source

BUDERER = Source(
    "Buderer, 1996",
    "Buderer NM. Statistical methodology: I. Incorporating the prevalence of disease into the sample size "
    "calculation for sensitivity and specificity. Acad Emerg Med 1996;3:895–900.",
)
OBUCHOWSKI_SIZES = Source(
    "Obuchowski et al., 2004",
    "Obuchowski NA, Lieber ML, Wians FH. ROC curves in Clinical Chemistry: uses, misuses, and possible "
    "solutions. Clin Chem 2004;50:1118–1125.",
)


def too_small(cases: float, controls: float) -> str:
    advice = f"The formula is unreliable for so small a group. Recruit at least {SMALL_GROUP} people in each."
    return advice if small_group(cases, controls) else ""


def people_for_auc(auc: float, null_auc: float, power: float, cases: int, controls: int) -> str:
    return (
        f"Telling an AUC of {auc:g} from {null_auc:g} with {rate(power)} power takes "
        f"{counted(cases, 'case')} and {counted(controls, 'control')}."
    )


def people_for_accuracy(half_width: float, prevalence: float, total: int) -> str:
    return (
        f"Estimating both sensitivity and specificity to within {rate(half_width)} takes {whole(total)} "
        f"people, at a prevalence of {rate(prevalence)}."
    )
