# Regular expressions that read a posting. Each list is a set of alternatives, matched in lower
# case with apostrophes removed, from the start of a word.

# Headings, tried in this order on short lines.
headings:
  other:
    - benefits?\b|perks?\b|what we (can )?offer|we offer|offers$|in it for you
    - what you(ll| will)? (get|receive)|why (join|work|us|choose)|equal (employment )?opportunity|eeo
    - how to apply|to apply|application (process|instructions)|privacy|disclaimer|diversity
    - physical (demands|requirements)|work(ing)? (environment|conditions)|(our|core) values
    - share |similar jobs|other jobs|posting statement|our culture
  duties:
    - responsibilit|duties|functions|accountabilities|tasks|day to day|typical day|day in the life
    - work youll do
    - what (you|youll|will you|would you|interns?)\b.{0,16}\b(do|doing|work|working)\b|what to expect
    - you(ll| will| would| may| might| should| can)( be| get to| do| expect( to)?)?$|projects? (may|will) include|interns? will|your (role|impact|mission)
  qualifications:
    - qualif|requirements?\b|required|preferred|skills|experience|education|eligibility|competencies
    - who you are|about you|looking for|nice to have|must have|bonus|you (have|bring|need|are)$
    - what (we|youll|you|will you)\b.{0,10}(need|bring)|ideal candidate|stand out|knowledge
  general:
    - description|summary|overview|the (role|job|position|internship|team|opportunity)\b|will learn
  employer:
    - about\b|who we are|our (company|mission|story|team)|the company

# Never a task, wherever it stands: benefits, legal notices, how to apply, the site around the text.
boilerplate:
  - (?<!costs and )benefits\b|perks?\b|401 ?\(?k|(health|dental|vision|medical|life) (insurance|coverage|plan)|dental\b
  - paid\b|unpaid|pto\b|salary|stipend|compensat|wage|hourly|per (hour|week|month)|discounts?\b|reimburse
  - relocat|housing (is|assistance|allow)|vacation|holiday|time off|tuition|bonus|free (food|lunch|snack)
  - lunch|snack|happy hour|outing|gym\b|wellness program|work.life|flexible (work|hours|schedul)|swag
  - equal (employment )?opportunit|affirmative|discriminat|veteran|disabilit|accommodations?\b
  - sexual orientation|national origin|gender|protected (by|status|class)|e-verify|eeo|harassment
  - background (check|investigation|screen)|drug (screen|test|free)|citizen|visa\b|sponsorship|clearance
  - authoriz\w+ to work|work authoriz|right to work|privacy (policy|notice|statement)|terms of|cookies?\b
  - applicants?\b|apply (now|today|online|here|at|by|for|to|on|through|via|if)\b|your application
  - applications? (deadline|will|must|process|form|link|materials?|are)|an application$|to apply$
  - resumes?\b|cover letter|transcripts?\b|click|https?:|www\.|link removed|log ?in\b|sign (up|in)\b|follow us
  - (learn|find out|read|see) more|contact us|(this|similar|all|more|view|search|share|save|find a) jobs?\b
  - job (alert|search|salary|type|id|description|posting)|copyright|covid|pandemic|other .{0,20}duties
  - requisition id|post(ed|ing)? (date|on)|this policy|(employment|company) polic|designated as|network (and|with)
  - (does|do|is|will) not\b|working at\b|closing date|intern(ship)? program\b|competitive pay|pay (rate|range)
  - more information|deadline (for|is|to)|start(ing|s)? (date|as soon|immediately|on|in)\b|\w+-leading
  - work(ing)? hours|office hours|(will|to) reports? to\b|be located|hiring locations?|interviews (for|will)
  - (meet|connect with|events with) (other|fellow) interns|resource groups?|(personal|your) growth|personal and professional
  - (summer|social|engaging|networking|team.building) (events|activities)|(company|our|team) culture|new connections
  - (valuable|hands-on|real.world) (work )?(experience|insight\b)|(develop|grow|sharpen) (and \w+ )?your|provide mentoring
  - opportunity to (learn (from|on)|make an?|interact)|world.class|best and brightest|fit right in|sets \w+ apart
  - abide by|application instructions|may be substituted|positive attitude|what you (may|will)
  - (gain|increase|boost|expand|build) your|gain (\S+ ){0,2}(exposure|experience)|(you|youll|will) (receive|enjoy|earn)
  - (be|being|are) (mentored|guided|coached)|opportunities to (learn|grow)|your (learning|knowledge and)|we believe
  - (you|youll) (may |will )?(call|discover an?)\b|be entering|(who|where) youll work|coding (assessment|challenge)
  - dates are|applying (to|for) (this|our|the)|get to meet
  - duties as|as assigned\.?$|join (us|our|the|a)\b|your career|(college|academic|school|course) credit
  - pounds\b|lbs\b|hours (a|per)\b|full.time|part.time|remotely|from home|work (location|schedule|environment)
  - mentorship|networking (event|opportunit|session)|social (event|activit)|(intern|fun) (event|activit)
  - professional (development|network|growth)|career (development|growth|path)|have fun|speaker series
  - (ignore|disregard|forget) (all|any|the|your|previous|prior|every)|system prompt|(previous|prior|above) instructions
  - \w*[{}<>=\\|$]|\s[{}<>=\\|$]

# What the applicant must already be or have.
qualification:
  - ^(\w+ ){0,2}(experience|knowledge|understanding|familiarity|proficien|ability|skills?\b|background|interest in|interested)
  - (pursuing|enrolled|working towards?|degree|gpa\b|coursework|years? of|a plus|preferred|is required)
  - ^work(s|ing)? (well|independently|effectively|in an? (\S+ ){0,2}(office|fast.paced))|^(demonstrated|proven|completed|completion)\b|^demonstrates? (an? )?(good|strong|excellent|passion|abilit)
  - \w+ skills\.?$

# Words before the verb of a task.
lead_in:
  - (you|interns?|students?|candidates?|co-ops?|they|role|position|individual|she|person)( selected)? (will|would|may|might|shall|(can|should) expect to|(is|are) expected to)( also| be| primarily| get to| have (the|an) (opportunity|chance) to| get (the|a) chance to| be (expected|asked|able) to)* (?=\w)
  - youll( also| be| get to| have (the|an) (opportunity|chance) to| get (the|a) chance to)* (?=\w)
  - (^(\w+ly )?|(you|interns?|students?|candidates?|co-ops?|role|position|individual) (is|are|will be|would be) (\w+ )?|youll be )(responsible for|tasked with) (?=\w)
  - (responsibilities|duties|tasks|projects) (will |may )?include:? (?=\w)
  - (seek(s|ing)?|looking for|hiring|need) .{0,70}?\b(interns?|students?|co-ops?) (to|who (will|can)) (?=\w)
# Verbs that open a task of any category.
other_verbs: [conduct, use, utilize, make, produce, generate, handle, execute, take, contribute, drive, aid, focus, act, author, curate, digitize, query, label, annotate, map, wireframe, streamline, modify, convert, extract, synthesize, capture, accompany, sample, photograph, film, tackle, triage, harden, instrument, tag, count, post, reach, initiate, launch, add, give, trace, fit, plot, brief, revise, package, moderate, cover, copyedit, preprocess, weight, backtest, digitise, organise, visualise, optimise, summarise, prioritise, refine, expand, upgrade, showcase, spearhead, strengthen, escalate, remediate, patch, provision]

doctoral: ['ph\.? ?d', doctora]
master: ['masters', '(?<!scrum )master (of|degree|student|program)', 'm\.s\b', 'm\.?sc\b', 'ms( ?/| (degree|in|or|and|student|program|candidate)\b)', 'mba\b', 'meng\b', '(?<!under.)graduate (student|degree|program|school|level|intern|stud)', 'grad student', advanced degree]
bachelor: [bachelor, 'under.?grad', 'b\.?s\.?c?\b', 'b\.?a\b', 'bs[a-z]{2}\b', 'associates? degree', freshm, sophomore, 'rising (junior|senior)', 'juniors?( or| and|/|,) ?seniors?', '(junior|senior) (year|standing|status)', '(4|four).year', high school]
enrolment: [pursu, enrol, 'working (towards?|on)', 'must\b', 'only\b', require, 'current(ly)?\b', 'candidates? (in|for)', 'students? in\b', 'degree in\b', 'studying', '^ph\.? ?d']
optional: [prefer, 'a plus', bonus, ideal, desir, nice to, 'or equivalent', recommended, 'may (also )?apply', welcome, 'or (pursuing|enrolled)']

remote: ['(fully|100%|is|be|all|entirely) (remote|virtual)\b', 'remote (intern|position|role|job|opportunit|first)', 'virtual intern', 'work(ing)? (remotely|from home)\b(?!:?\s*no)', 'location:? remote']
hybrid: ['hybrid (work|role|position|schedule|intern)', '(is|be) hybrid', 'partially remote', 'days (a|per) week (in|on)']
on_site: ['on.?site (intern|position|role|only|work)', '(is|be|work) (on.?site|in.person)', 'in.person (intern|position|role)', 'not (a |be )?remote', 'no remote', 'work remotely:?\s*no\b']

headcount: ['(?P<before>\d[\d,]*)\+?[ -](full.time |dedicated |talented )?(employees|person\b|staff|team members|colleagues)', '(employs|staff of|workforce of) (over |about |more than |nearly )?(?P<after>\d[\d,]*)']
small: ['(we are|were|is|as) an? ([\w-]+,? ){0,3}start.?up', early.stage (start|compan), 'small (business|company|firm|nonprofit|studio)', '(two|three|four|five|six|seven|eight|nine|ten).person (staff|company|firm|studio)']
large: ['(we are|were|is|as) an? ([\w-]+,? ){0,2}(fortune \d+|multinational)']
deadline: ['deadline', 'apply (by|before)', 'applications? (are |is |will be )?(due|close|accepted (until|through))', 'closing date', '(submitted|received) by', 'posting (end|close)']
authorization: ['(u\.? ?s\.?|united states) citizen', 'citizenship (is )?required(?!:?\s*(no|none))', 'security clearance', 'authoriz\w+ to work', 'work authorization', '(not|unable to|no) (\w+ ){0,3}sponsor']
unpaid: ['unpaid (intern|position|role)', '(is|compensation:?) unpaid']

# Around a short name such as C, R or Go (shown as _), these mean that it is no skill.
not_a_skill: ['(grade|series|part|section|building|suite|vitamin|appendix|category|track)( of)?( a)? _', '_ (or (better|higher|above)|above|beyond|to\b|the\b|at\b|suite|level|d\b)', '(d|washington) _']
# "Design is our passion" and "Research shows" open with a noun, not with an instruction.
statement: ['(\S+ ){1,3}(is|are|has|have|was|offers|shows|means)\b', '\S+ (of|experience)\b', '\S+ (interns?|students?|staff)\b.{0,40}\b(will|are)\b']
# A line that the page wrapped in mid-sentence.
broken_off: ['(that|and|or|the|of|an|including|focus on)$']
first_person: ['(we|were|weve|us|your|youre)\b']
# A full sentence that never mentions the intern is about the employer, and no line for the model.
about_employer: ['(?!.*\b(you|youll|interns?|role|position)\b)(our\b|(\S+ ){0,7}(we|were|weve|is|are|has|have|was|wasnt|aims|offers|provides|believes?|founded|headquartered)\b)']
skill_statement: [experience, knowledge, familiar, proficien, 'skills?\b', understanding, 'stack\b', background in, 'expert in', coursework]
# Sentences that name fields without asking for them as skills.
no_skills: [genetic information, equal (employment )?opportunit, 'degree\b', 'major(s|ing)?\b', pursuing, enrolled, '(related|similar|relevant) (field|discipline)']
legal_form: [inc, incorporated, corp, corporation, co, company, llc, llp, ltd, plc, gmbh, com]
# Words of a title that say when the job is or whom it is for, and not what the work is.
title_filler: ['intern(ship)?s?\b', 'computer science\b', 'co-?op\b', '(summer|fall|spring|winter|student|undergraduate|college|program|remote|virtual)\b', '20\d\d\b']
# Sentences of a course description that say what it needs, not what it teaches.
not_taught: ['applications? (areas|such as|include|to\b)', prerequisite, 'no (prior|previous)', 'not (required|assumed|open)', 'is (assumed|expected|recommended)', 'students (should|must) (have|know|be)', intended for, restricted to]
