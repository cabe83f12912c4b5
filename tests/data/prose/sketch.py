"""Rules in a notation short enough to write expectations in.

`A>C` has a minimum grade, `A*` may be concurrent, `A~` accepts an equivalent.
"""

from data import rules


def sketch(rule):
    parts = [sketch(part) for part in rules.children(rule)]
    match rule:
        case None:
            return "nothing"
        case rules.AllOf():
            return f"({' & '.join(parts)})"
        case rules.AnyOf():
            return f"({' | '.join(parts)})"
        case rules.AtLeast():
            return f"{rule.at_least} of ({', '.join(parts)})"
        case rules.CourseNeeded():
            grade = f">{rule.min_grade}" if rule.min_grade else ""
            return rule.course + grade + "*" * rule.concurrent + "~" * rule.or_equivalent
        case rules.Pattern():
            amount = f"{rule.credits:g}cr" if rule.credits else rule.courses
            return f"{amount} in {'/'.join(rule.pattern)}" + "".join(
                f" -{x}" for x in rule.excluding
            )
        case rules.Standing():
            return f"{'<=' if rule.at_most else '>='}{rule.standing}"
        case rules.CreditsEarned():
            return f"{rule.credits_earned:g} credits"
        case rules.MinimumGpa():
            return f"gpa {rule.gpa:g}"
        case rules.InProgram():
            return f"{'not ' * rule.excluded}program {'/'.join(rule.codes)}"
        case rules.Consent():
            return "consent"
    return rule.kind
