# For each file: its required columns, and the headers that stand for each column. A column's own
# name always does. Headers match whatever their case, spacing and punctuation; where a file has
# several for one column, the earliest here wins. `subject` with `number` makes a course code, and
# `season` or `term` with `year` makes a term.
shared:
  student: &student [student id, student number, student no, student nbr, emplid, sid, uin,
    student identifier, id student, matricula, id]
  course: &course [course code, code, course id, module code, unit code, class code, module, class]
  subject: &subject [subject code, subj, subject area, prefix, department, dept]
  number: &number [catalog nbr, catalog number, catalogue number, catalog no, course number,
    course no, course nbr, course num, crse, crse numb]
  term: &term [semester, term name, term descr, year term, academic term, academic period, period,
    quarter, session, season, term code, strm]
  year: &year [calendar year]
  credits: &credits [credit, credit hours, credit hrs, units, hours, units taken, ects,
    credits attempted, credit points]
  instructor: &instructor [instructor name, primary instructor, teacher, professor, lecturer]

courses:
  required: [code]
  columns:
    code: [course code, course, course id, module code, unit code]
    subject: *subject
    number: *number
    title: [course title, name, course name, long title, descr]
    credits: *credits
    description: [course description, long description, descrlong, summary, syllabus]
    prerequisites: [prerequisite, prereqs, prereq, requisites]
    corequisites: [corequisite, coreqs, coreq]
    same_as: [cross listed, cross listed as, cross listings, equivalents]
    excludes: [exclusions, antirequisites]
    attributes: [attribute, degree attributes, gen ed]
    complexity: [difficulty]

offerings:
  required: [course, term]
  columns:
    course: *course
    subject: *subject
    number: *number
    term: *term
    year: *year
    instructor: *instructor
    section: [sec, class section]
    days: [meeting days, days of week]
    start: [start time, begin time, begin]
    end: [end time]
    mode: [instruction mode, delivery, modality]

grade_distributions:
  required: [course]
  columns:
    course: *course
    subject: *subject
    number: *number
    term: *term
    year: *year
    instructor: *instructor

students:
  required: [student]
  columns:
    student: *student
    name: [student name, full name]
    program: [programs, programme, major, academic plan, plan]
    advisor: [advisor id, adviser, adviser id, advisors]
    catalog_year: [catalogue year, catalog]
    simulated: []

transcripts:
  required: [student, course]
  columns:
    student: *student
    course: *course
    subject: *subject
    number: *number
    term: *term
    year: *year
    grade: [final grade, official grade, letter grade, course grade, mark, final mark, marks,
      result, score, nota]
    credits: *credits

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
