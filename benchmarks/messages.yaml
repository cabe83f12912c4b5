# One chat message for each tool, for timing. {course}, {courses} and {topic} are filled in.
recommend_courses: what should I take next?
explain: why the first one?
recommend_opportunities: any research on {topic} that I could join?
match_internships: find me internships in {topic}
search_catalog: list the courses about {topic}
check_schedule: can I take {courses} together?
compare_courses: compare {courses}
update_profile: I am really interested in {topic}
refer_to_staff: I have a question about my financial aid
what_if: what grades do I need for a 3.5 GPA?
audit_degree: what is left for my degree?
show_record: show my transcript
plan_terms: plan my terms to graduation
recommend_programs: which minor would suit me?
predict_grade: what grade would I get in {course}?
rate_complexity: how hard is {course}?
suggest_next_level: what comes after {course}?
check_eligibility: can I take {course}?
describe_course: what is {course} about?
