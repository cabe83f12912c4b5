# Everything that the agent says for itself. None of it states a fact about a course or a student.
replies:
  greeting: Hello! Ask me what to take next, how a course might go, or what you still need to graduate.
  thanks: Glad to help. Ask whenever something else comes up.
  about: >-
    I am Cairn, an automated advisor that runs on this machine. I can suggest courses, research,
    clubs and internships, check prerequisites and schedules, estimate grades, audit your degree and
    plan your terms. I answer only from the catalogue and your record, so confirm big decisions
    with your advisor.
  elsewhere: >-
    I can't help with that. I only advise on courses, degree plans and opportunities; for
    coursework, ask your instructor or a tutor.
  private: >-
    I can't share anything about another student: a record is open only to that student and their
    own advisors. I can tell you about the course itself, or about your own record.
  private_staff: >-
    I can't answer that here, because this conversation reaches only the selected student. Select
    that student first, if they are one of your advisees.
  official: >-
    I can't change an official record or a registration. The registrar's office does that, and your
    advisor can record a waiver.
  unrecorded: >-
    I don't have that: the catalogue doesn't record labs, exams, projects, rooms, textbooks, seats
    or ratings. The instructor or the department's office can tell you.
  untimed: >-
    I don't have meeting days or times on file. The registrar's class schedule or the department's
    office has them.
  meaning_gen: >-
    A gen ed is a general education course: one from outside your major that a degree asks for to
    give breadth. Ask me what you have left to see which ones you need.
  meaning_prereq: A prerequisite is a course or a condition that you must complete before you take another course.
  meaning_coreq: A corequisite is a course that you must take before another or in the same term.
  meaning_credit: A credit, or credit hour, measures the size of a course. A degree asks for a total of them.
  meaning_elective: An elective is a course that you choose, either freely or from a list that your degree gives.
  meaning_gpa: A GPA is the average of your grades, with each course counting by its credits.
  meaning_major: A major is the main subject of your degree, with its own required courses.
  meaning_minor: A minor is a smaller set of courses in a second subject, taken beside your major.
  meaning_audit: A degree audit checks your record against each requirement of your degree. Ask me for yours.
  unsure: I am not sure what you are asking. Could you put it another way?
  which_question: I am not sure what you are asking. Which is closest?
  which_course: Which course do you mean? Give me its code or title.
  which_courses: Which courses do you mean? Give me two or more codes or titles.
  which_of: "Which one do you mean: {options}?"
  which_topic: What should I note? Tell me the topic or goal in a few words.
  which_change: >-
    What should I try out? Name a course and a grade, a course to drop or retake, a major or minor,
    or a target GPA.
  near_codes: "{code} is not in the catalogue. Did you mean {options}?"
  no_near_codes: >-
    {code} is not in the catalogue, so I have nothing on it. Check the code, or ask me to search by
    topic.
  enough: That is as much as I can look up at once. Ask me the rest next.
  no_such_title: I can't find a course called "{title}". Give me its code, or ask me to search by topic.
  short_list: The latest list has only {count}. Which one do you mean?
  broken: Something went wrong on my side, and nothing was changed. Please try another way of asking.
  not_kept: A caseload list is not stored with the conversation. Ask again for today's.
  about_student: "For {name}: {text}"
  too_slow: The language model was too slow, so this is the answer as the tools gave it.

# How each tool is offered as a choice, to a person or to the language model.
choices:
  audit_degree: Degree requirements left
  check_eligibility: Am I allowed to take it
  check_schedule: Do these courses fit in one term
  compare_courses: Compare the courses
  describe_course: Facts about the course
  explain: Why it was recommended
  match_internships: Find internships or jobs
  plan_terms: Plan my semesters
  predict_grade: Predict my grade
  rate_complexity: How hard the course is
  recommend_courses: Recommend courses for me
  recommend_opportunities: Find research or clubs
  recommend_programs: Suggest a major or minor
  refer_to_staff: Get help from a campus office
  review_caseload: Review my advisees
  search_catalog: Search the catalogue
  show_record: Show my past grades and courses
  suggest_next_level: What comes next, or a retake
  update_profile: Remember this about me
  what_if: What would happen if
