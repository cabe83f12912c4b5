# Families of words that mean the same to the router, in English, Spanish and Portuguese. Each
# family found in a masked message is a feature, and so is each pair of them, which lets a phrasing
# teach its synonyms too. Entries are regular expressions for whole words, without apostrophes.
me: i|im|ive|id|me|my|mine|myself|<student>|yo|mi|mis|eu|meu|minha|minhas|mim
who: who|whos|whom|quien|quem
why: why|how come|reason\w*|rationale|logic|justif\w+|basing|convince|por que|porque|pq
when: when|whens|wen|cuando|quando|how soon|what (?:semester|term|year)s?|which (?:semester|term)s?
count: how many|number of|quantity|what number|count the|total|cuant[oa]s|quant[oa]s
yes_no: ^(?:is|are|does|do|did|has|have|was|will|would)
which: which|what|whats|wat|name|list|cual\w*|qual|quais|que
teacher: prof\w*|teachers?|instructors?|lecturers?|faculty
teach: teach\w*|taught|instruct(?:s|ed|ing)?|ensena\w*|dicta|imparte|ensina|leciona|ministra
courses: courses|classes|electives|modules|gen eds|cursos|materias|clases|asignaturas|disciplinas|cadeiras
a_course: (?:a|an|some|any|another|one) (?:\S+ ){0,3}(?:course|class|elective|gen ed)|something|optativa|eletiva
level: \w+ level|level 0+|upper|lower division|0+s
category: gen eds?|general education|humanities|tech\w* electives?|core|capstone|composition|social science|cultur\w+|breadth
credits: credits?|credit hours?|units?|creditos|hrs
prerequisite: pre ?req\w*|co ?req\w*|pre ?requisit\w*|prerrequisit\w*|pre qualif\w*
before: before|prior|ahead of|precede\w*|first|prep\w*|antes
after: after|follow\w*|sequel|next (?:one|course|class|step|level)|whats next|move on|moving on|now what|step up|despues|depois|sigue
unlock: unlock\w*|opens? (?:up|the door)|leads? to|get me into|builds? on|prereq\w* (?:for|of|to) (?:what|which|any\w*)|desbloque\w+|libera
require: requir\w+|need\w*|must|mandatory|compulsory|necessary|have to|has to|necesit\w+|precis\w+|requisitos?
satisfy: satisf\w+|fulfil\w*|counts? (?:as|for|toward\w*)|meets? the|knocks? out
allowed: eligib\w+|allowed|permitted|qualif(?:y|ied)|cleared|can i|could i|may i|am i able|possible for me|let me (?:in|into|take)|puedo|posso
enrol: take|taking|register\w*|enrol\w*|sign\w* up|get into|tomar|cursar|pegar|inscrib\w+
offered: offer\w*|availab\w+|runs?|running|given|held|scheduled|ofrec\w+|ofert\w+|oferec\w+
term: fall|spring|summer|winter|autumn|semester|term|sem|year|semestre|periodo
terms: semesters|terms|years|semestres|periodos
clock: mornings?|afternoons?|evenings?|nights?|noon|\w*0 ?(?:am|pm|a m|p m|oclock)|what time(?! of year)|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|weekdays?|days|of the day|the week|sections?|time slots?|horario|que horas?
unrecorded: labs?|laborator\w+|exams?|examinations?|tests?|midterms?|finals?|quiz\w*|homework|textbooks?|books?|rooms?|building|syllabus|attendance|curved?|recorded|recordings?|seats?|waitlist|tas?|gsis?|ratings?|rated|rate my|reviews|discussions?|recitations?|office hours|salar\w+|examen|prova|sala|aula
project: projects?|papers?|essays?|assignments?|proyectos?|projetos?
hard: hard\w*|difficult\w*|tough\w*|demanding|challeng\w+|intense|brutal|rough|scary|killer|weed\w*|workload|effort\w*|heav\w+|grind|how bad|eas(?:y|ier|iest|iness)|ez|light\w*|chill|manageable|dificil\w*|facil\w*|pesad[oa]|puxad[oa]
comparative: easier|harder|tougher|lighter|heavier|better|worse|more \w+ than|less|than|more (?:work|difficult|demanding|effort\w*)
superlative: easiest|hardest|toughest|lightest|biggest|largest|smallest|most|least|highest|lowest
compare: compar\w+|vs|versus|differen\w+|differ|diff|between|side by side|each other|stack up|head to head|diferen\w+
either: (?:<course>|<title>) (?:or|o|ou) (?:in )?(?:<course>|<title>)
together: together|same (?:time|semester|term)|at once|one (?:semester|term)|concurrent\w*|simultan\w+|alongside|conflict\w*|clash\w*|overlap\w*|stack|combo|combination|juntas?|a la vez|mesmo tempo
recommend: recommend\w*|suggest\w*|recs?|ideas?|should i (?:take|pick|add)|picks?|choose|for me|suits?|id (?:like|enjoy)|recomi?end\w+|sugi?er\w+|indica|conviene
search: catalog\w*|list|search|are there|is there|exist\w*|show|display|all the|every
about: about|abt|cover\w*|learn|involv\w+|describe|description|overview|summary|rundown|lowdown|details?|trata|sobre
grade: grades?|marks?|scores?|notas?|calificacion\w*
gpa: gpa|grade point|average|promedio|media|cr
letter: an? [abcdf]|straight as|all as
number: 0 00?
forecast: would i|will i|id do|ill do|likely|chances?|odds|predict\w*|expect\w*|shot at|gonna|going to|iria|sacaria|tiraria
pass: pass\w*|surviv\w+|ace|cope|handle|do well|fare|aprobar|passar
fail: fail\w*|flunk\w*|bomb\w*|tank\w*|an f|repro[bv]\w+|repruebo
drop: drop\w*|withdr\w+|ditch\w*|a w|tranc\w+
retake: re ?tak\w+|retook|repeat\w*|redo\w*|(?:it|do) over|again|repet\w+|refa[zc]\w+|refizer
suppose: what if|if i|if <student>|suppose|say i|imagine|assuming|what happens|worst case|que pasa si|e se|si saco|se eu
consequence: affect\w*|hurt|damage|delay\w*|set (?:me )?back|push\w* back|cost|consequences?|impact|go up|raise|timeline|on time
switch: switch\w*|chang\w+ (?:my |majors? )*to|transfer to|double major|add\w* (?:a |an )?(?:\S+ )?minor|cambi\w+|mudar|trocar
program: majors?|majoring|minors?|degrees?|programs?|declare|undeclared|undecided|carrera|graduacao
graduate: graduat\w+|finish\w*|be done|im done|graduarme|graduo|formar|formo
left: left|remain\w*|missing|still|outstanding|unmet|owe|havent|on track|progress|audit|how (?:close|far)|falta\w*|queda\w*
plan: plan\w*|roadmap|map|lay (?:\w+ )?out|spread|schedule|timetable|put together|sequence my|grade do|planej\w+|arma\w*|monta
done: have i|did i|ive (?:taken|had|done|completed|met)|i (?:took|have (?:met|taken|completed|fulfilled))|already|so far|transcript|record|history|ja|ya|historico|historial
research: research\w*|reus?|thesis|phd|join a lab|investiga\w+|pesquisa|iniciacao
club: clubs?|orgs?|organi[sz]ations?|extracurricular\w*|volunte\w+|societ\w+|teams?|activities|rsos?|hackathons?|clubes|voluntariado
job: intern\w*(?<!international)|co ?ops?|jobs?|gigs?|hir\w+|placements?|compan\w+|employers?|postings?|industry|practicas?|pasantias?|estagios?|vagas?|empleo|emprego|trabajo
like: (?:i|really|im) (?:like|love|enjoy|adore)|into|interest\w*|passion\w*|fascinat\w+|obsess\w+|fan|favou?rite|gusta|encanta|gosto|adoro|curto
dislike: hate|dislike|cant stand|sick of|dont (?:like|enjoy|want)|stop|never|no more|odio|odeio
remember: remember|note|in mind|save|fyi|profile|forget|recuerda|lembra
goal: goal|dream|career|become|want to be|someday|eventually|grad school|med school|meta|objetivo
negation: no|not|without|nothing|dont|doesnt|arent|isnt|except|besides|other than|apart from|only|sin|sem|nao
money: afford|pay\w*|tuition|scholarships?|aid|fafsa|loans?|grants?|bills?|bursar|money|becas?|pagar|bolsas?|mensalidade|dinero
visa: visas?|f ?0|j ?0|cpt|opt|sevis|immigration|international|visto
distress: overwhelm\w+|depress\w+|anxi\w+|stress\w*|burn\w* ?out|panic\w*|lonely|hopeless|cry\w*|therap\w+|counsel\w+|mental|breakdown|estres\w+|deprimid\w+|ansi\w+|psicolog[oa]
health: sick|ill|illness|hospital|doctor|medical|surgery|injur\w+|flu|covid|concussion|enferm\w+|doente
office: appeal\w*|unfair\w*|dispute|complain\w*|petition|accus\w+|hold|deadline|official|accomm?odat\w+|disabilit\w+|adhd|dyslexia|tutor\w*|registrar|who do i (?:ask|talk|contact)
advisees: advisees|caseload|roster|my (?:students|list|seniors)|students|anyone|anybody|alumnos|alunos|orientandos
concern: at risk|risk\w*|flags?|concern\w*|worr\w+|attention|slipping|sliding|struggling|trouble|probation|warnings?|alerts?|brief\w*|summari[sz]e
someone: friend\w*|roommate\w*|\w+friends?|classmates?|partners?|brother|sister|ex|his|her|amig[oa]|colega|companer[oa]
do_for_me: write|solve|debug|(?:you )?do my(?! (?:grades|courses|credits|classes))|joke|poem|weather
instead: what about|how about|i meant?|instead|actually|ones|que tal
