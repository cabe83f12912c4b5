# For each file: its required columns, and the headers that stand for each column. A column's own
# name always does. Headers match whatever their case, spacing and punctuation; where a file has
# several for one column, the earliest here wins. `subject` with `number` makes a course code, and
# `term` with `year` a term. `term_name` stands in for a `term` that is only a code. A table's name
# before the header (`A.EMPLID`, `SPRIDEN_ID`) is ignored.
shared:
  student: &student [student id, student number, student no, student nbr, emplid, sid, uin,
    student identifier, id student, banner id, universal id, matricula, id]
  course: &course [course code, code, course listing, course id, module code, unit code, class code,
    course section, module, class]
  subject: &subject [subject code, subj, subj code, subject area, course subject, prefix, department, dept]
  number: &number [catalog nbr, catalog number, catalogue number, catalog no, course number,
    course no, course nbr, course num, crse, crse numb, catalog, number]
  term: &term [semester, year term, academic term, academic period, period, quarter, term code, strm,
    session, season]
  term_name: &term_name [term descr, term description, term desc]
  year: &year [calendar year, academic year]
  status: &status [enrollment status, enrolment status, registration status, stdnt enrl status,
    rsts code, class status, class stat, section status]
  credits: &credits [credit, credit hours, credit hrs, credit hr, units, hours, units taken,
    unt taken, ects, credits attempted, attempted credits, attempted hours, hours attempted,
    units attempted, credit points, credit value, units of credit, uoc]
  instructor: &instructor [instructor name, primary instructor, teacher, professor, lecturer]

courses:
  required: [code]
  columns:
    code: [course code, course, course listing, course id, module code, unit code]
    subject: *subject
    number: *number
    title: [course title, name, course name, long title, course title long, module title, unit title,
      descr]
    credits: *credits
    least_credits: [min units, minimum units, units minimum, min credits, minimum credits,
      minimum credit hours, credit hr low]
    most_credits: [max units, maximum units, units maximum, max credits, maximum credits,
      maximum credit hours, credit hr high]
    description: [course description, long description, descrlong, summary, syllabus]
    prerequisites: [prerequisite, prerequisite(s), prereqs, prereq, prerequisite text,
      course prerequisites, requisites, enrollment requirements, enrolment requirements,
      eligibility rule]
    corequisites: [corequisite, corequisite(s), coreqs, coreq]
    same_as: [cross listed, cross listed as, cross listings, equivalents]
    excludes: [exclusions, exclusion, antirequisites, antirequisite, incompatible, prohibitions]
    attributes: [attribute, attr code, course attributes, course tags, degree attributes, gen ed]
    complexity: [difficulty]

offerings:
  required: [course, term]
  columns:
    course: *course
    subject: *subject
    number: *number
    term: *term
    term_name: *term_name
    year: *year
    instructor: *instructor
    section: [sec, class section, section number, seq numb]
    status: *status
    days: [meeting days, days of week, pat]
    start: [start time, begin time, begin, mtg start, meeting time start]
    end: [end time, mtg end, meeting time end]
    time: [times, meeting time]
    mode: [instruction mode, delivery, modality]

grade_distributions:
  required: [course]
  columns:
    course: *course
    subject: *subject
    number: *number
    term: *term
    term_name: *term_name
    year: *year
    instructor: *instructor

students:
  required: [student]
  columns:
    student: *student
    name: [student name, full name]
    first_name: [given name, forename]
    last_name: [family name, surname]
    program: [programs, programme, major, major 1, primary major, majr code 1, academic plan,
      acad plan, plan, program of study, programs of study]
    second_major: [major 2, majr code 2]
    minor: [minors, minor 1, majr code minr 1]
    second_minor: [minor 2]
    advisor: [advisor id, adviser, adviser id, advisors]
    catalog_year: [catalogue year, catalog, catalog term, term code ctlg 1, req term]
    simulated: []

transcripts:
  required: [student, course]
  columns:
    student: *student
    course: *course
    subject: *subject
    number: *number
    term: *term
    term_name: *term_name
    year: *year
    grade: [final grade, official grade, letter grade, course grade, crse grade off,
      grde code final, grde code, verified grade, mark, final mark, marks, result, score, nota]
    credits: *credits
    status: *status

opportunities:
  required: [id, kind, title]
  columns:
    id: [opportunity id, opportunity, posting id, job id]
    kind: [type, category]
    title: [name, job title, position]
    organization: [organisation, employer, company]
    location: [place, city]
    description: [job description, details, summary]
    deadline: [application deadline, closing date, apply by]
    url: [link, website]

participations:
  required: [student, opportunity]
  columns:
    student: *student
    opportunity: [opportunity id, posting id]
    term: *term
    term_name: *term_name
    year: *year
    tasks: []
    technical: []
    professional: []
    confidence: []
    leadership: []
    identity: []
    commitment: []

lms_activity:
  required: [student, course]
  columns:
    student: *student
    course: *course
    subject: *subject
    number: *number
    term: *term
    term_name: *term_name
    year: *year
    course_days: []
    previous_attempts: []
    clicks: []
    quiz_clicks: []
    forum_clicks: []
    activities_viewed: []
    assessments_due: []
    assessments_submitted: []
    assessments_late: []
    mean_score: []
    result: [final result]

lms_events:
  required: [student, course, date, kind]
  columns:
    student: *student
    course: *course
    subject: *subject
    number: *number
    date: [day]
    kind: [event, type]
    item: [assessment, assignment]
    score: []
