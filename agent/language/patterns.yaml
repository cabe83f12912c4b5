# Regular expressions over a message in lower case and without accents. {name} stands for a part,
# and a list for any of its members.
parts:
  classes: '(?:courses?|class(?:es)?|electives?|modules?|cursos?|materias?|clases?|asignaturas?|disciplinas?|cadeiras?)'
  count: '(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|twelve|thirteen|fourteen|fifteen|sixteen|eighteen|dos|tres|cuatro|cinco|dois|duas|quatro)'
  credits: '(?:credit[- ]hours?|credits?|hours?|hrs?|units?|creditos?|horas|cr)\b(?! (?:a|per|each) week)'
  day: '(?:mon|tues|wednes|thurs|fri|satur|sun)days?'
  days: '(?:{day}(?:(?:,| and| or|/) ?{day})*|mwf)'
  busy: '(?:(?:i|she|he) works?|working|job|shifts?|practice|busy|away|commut\w+|can''?t (?:do|make|come|be))'
  hour: '\d{1,2}(?::\d\d)? ?(?:[ap]\.?m\b\.?|o''clock|in the (?:morning|afternoon))?'
  letter: '(?:[a-f][+-]|[a-f](?: plus| minus)?\b)'
  most: '(?:at most|no more than|not more than|max(?:imum)?(?: of)?|up to|cap(?:ped)?(?: it| them)? at|limit(?: it)? (?:to|of)|only|(?:no|never|not|nothing|don''?t|can''?t|cannot|without)\b[^,.]{0,30}? (?:over|above|exceed(?:s|ing)?|more than|past)|como maximo|maximo(?: de)?|no mas de|ate)'
  season: '(?:fall|spring|summer|winter|autumn)'
  term: '(?:semester|term|quarter|sem)'
  no: '(?:no|not|without|avoid\w*|never|(?:don''?t|do not)(?! mind)|won''?t|skip\w*|except|nothing|sin|sem)'

# [argument, pattern, value]. Where two matches overlap the longer wins, then the earlier rule. Only
# the group `at`, where there is one, takes up room. A value may use \g<v>.
details:
  - [min_level, '\b(?P<v>[1-9])000?(?:[- ]?level)?(?:\+| (?:or|and) (?:above|higher|up))', '\g<v>00']
  - [max_level, '\b(?P<v>[1-9])000?(?:[- ]?level)? (?:or|and) (?:below|lower|under)', '\g<v>00']
  - [level, '\b(?P<v>[1-9])(?:000?[- ]?(?:level|lvl)|00''?s\b|xx\b)', '\g<v>00']
  - [level, '\b(?:level|nivel)[- ](?P<v>[1-9])000?\b', '\g<v>00']
  - [min_level, '\bupper(?:[- ](?:level|division))?\b|\b(?:more )?advanced(?= (?:\w+ )?(?:{classes}|ones))', 300]
  - [max_level, '\blower[- ](?:level|division)\b|\b(?:intro|introductory|beginner)(?:[- ]level)?(?= (?:\w+ )?(?:{classes}|ones))', 200]
  - [level, '\b(?:freshman|first[- ]year)[- ]level\b', 100]
  - [undergraduate, '\bundergrad\w*(?:[- ]level)?(?= (?:\w+ )?(?:{classes}|ones|only))|\b(?:only|just|for) undergrad\w*', true]
  - [min_level, '\bgrad(?:uate)?(?:[- ]level)?(?= {classes})', 500]
  - [max_credits, '\b{most} (?P<at>(?P<v>{count})[- ]?{credits})', '\g<v>']
  - [max_credits, '\b(?P<v>{count})[- ]?{credits} (?:a {term} |per {term} )?(?:max\w*|or (?:less|fewer)|at most|tops)', '\g<v>']
  - [max_credits, '\b{most} (?P<at>(?P<v>[12]\d))\b(?! {credits})', '\g<v>']
  - [below_credits, '\b(?:under|below|less than|fewer than|menos de) (?P<v>{count})[- ]?{credits}', '\g<v>']
  - [min_credits, '\b(?:at least|min(?:imum)?(?: of)?|al menos|pelo menos) (?P<v>{count})[- ]?{credits}', '\g<v>']
  - [above_credits, '\b(?:more than|over|mas de|mais de) (?P<at>(?P<v>{count}))[- ]?{credits}', '\g<v>']
  - [credits, '\b(?P<v>{count})[- ]?{credits}', '\g<v>']
  - [quantity, '\b\d+[- ]?(?:words?|pages?|students|people|percent|%|dollars|points|minutes|times|seats|credits|hours)|\$\d+', true]
  - [graduate_by, '\b(?:by|before|(?:graduate|finish|done) in) (?:the end of )?(?P<v>{season} (?:of )?20\d\d)', '\g<v>']
  - [graduate_by, '\b(?:by|in) (?:dec|december) (?:of )?(?P<v>20\d\d)', 'fall \g<v>']
  - [graduate_by, '\b(?:by|in) (?:may|june) (?:of )?(?P<v>20\d\d)', 'spring \g<v>']
  - [terms_left, '\b(?:in|over|across|within)(?: my| the)?(?: last| next| remaining| final)? (?P<v>{count}) (?:more )?{term}s', '\g<v>']
  - [past_term, '\b(?:last|previous) (?:{season}|{term})\b', '\g<0>']
  - [first_term, '\bmy (?:very )?first {term}\b|\b(?:freshman|first[- ]year) (?:fall|autumn)\b', first]
  - [term, '\b(?P<v>{season})(?: {term})?,? \(?(?:of )?(?P<year>20\d\d)\b', '\g<v> \g<year>']
  - [term, '\b(?:this|current) {term}\b|\bright now\b|\beste semestre\b', this]
  - [term, '\b(?:next|coming|upcoming) {term}\b|\bproximo (?:semestre|periodo)\b', next]
  - [term, '\b(?P<v>this {season})\b', '\g<v>']
  - [term, '\b(?P<v>{season})s?\b(?! (?:behind|below|under|apart|short|break))', '\g<v>']
  - [term, '\bprimavera\b', spring]
  - [term, '\b(?:otono|outono)\b', fall]
  - [term, '\b(?:verano|verao)\b', summer]
  - [term, '\b20\d\d\.[12]\b', '\g<0>']
  - [year, '\b(?:in|of|for|by|since|during|until|from|\w+(?:uary|ber)|march|april|may|june|july|august) 20[1-4]\d\b', true]
  - [target_gpa, '\b(?P<v>\d[.,]\d\d?)\b', '\g<v>']
  - [grade_below, '\b(?:below|under|less than|lower than|worse than) (?:an? )?(?P<v>{letter}|\d{1,2}(?![.,]?\d| {credits}))', '\g<v>']
  - [grade, '\b(?P<at>ac(?:e|ed|ing))\b', a]
  - [grade, '\b(?:an?|una?|with|to|got|get) (?P<at>(?P<v>{letter}))(?![''&/]\w)(?<! a)', '\g<v>']
  - [grade, '\b(?:an|una|straight|all) (?P<at>(?P<v>{letter}|[a-f](?=s\b)))', '\g<v>']
  - [grade, '\b(?:get|got|earn|score|saco|tirar|with) (?:an? |un )?(?P<at>(?P<v>\d{1,2}(?:[.,]\d)?))(?= (?:in|en|em)\b|$)', '\g<v>']
  - [limit, '\b(?:top|best|me|just|suggest|recommend|list|show|pick|name) (?P<at>(?P<v>{count}))(?= (?:\w+ ){0,2}(?:{classes}|options|internships|clubs|projects|picks|ideas)\b)(?![- ]{credits})', '\g<v>']
  - [no_prerequisites, '\b(?:{no}|free of)\b[^,.]{0,20}? (?P<at>pre[- ]?(?:req\w*|qualif\w*|requisitos?)|prerrequisitos?|prior (?:courses|experience))', true]
  - [avoid_days, '\b(?:{no}|{busy})\b[^,.]{0,25}? (?P<at>(?P<v>{days}))', '\g<v>']
  - [avoid_days, '\b(?P<v>{days}) (?:off|free|open|(?:is|are) out|do(?:es)?n''?t work)\b', '\g<v>']
  - [days, '\b(?P<v>{days})\b', '\g<v>']
  - [starts_after, '\b{busy}\b[^,.]{0,25}? (?P<at>(?:until|till|before) (?P<v>{hour}))(?!\d)', '\g<v>']
  - [ends_before, '\b(?:{no}|{busy})\b[^,.]{0,25}? (?P<at>after (?P<v>{hour}))(?!\d)', '\g<v>']
  - [starts_after, '\b{no}\b[^,.]{0,25}? (?P<at>before (?P<v>{hour}))(?!\d)', '\g<v>']
  - [starts_after, '\bafter (?P<v>{hour})(?!\d)', '\g<v>']
  - [ends_before, '\bbefore (?P<v>{hour})(?!\d)', '\g<v>']
  - [starts_after, '\b(?:{no}|hate|can''?t (?:do|stand))\b[^,.]{0,25}? (?P<at>(?:early )?8 ?ams?)\b', '9:00']
  - [starts_after, '\b(?:{no}|{busy}|hate)\b[^,.]{0,20}? (?P<at>mornings?)\b', '12:00']
  - [ends_before, '\b(?:{no}|{busy}|hate)\b[^,.]{0,20}? (?P<at>afternoons?)\b', '12:00']
  - [ends_before, '\b(?:{no}|{busy}|hate)\b[^,.]{0,20}? (?P<at>evenings?|nights?)\b', '17:00']
  - [starts_after, '\bafternoons?\b', '12:00']
  - [starts_after, '\b(?:evenings?|night)\b', '17:00']
  - [ends_before, '\bmornings?\b', '12:00']
  - [mode, '\b(?:online|remote(?:ly)?|asynchronous|en linea|a distancia|remoto)\b', online]
  - [mode, '\b(?:in[- ]person|presencial)\b', in person]
  - [order, '\b(?:biggest|largest|most (?:popular|taken|students))\b', largest]
  - [order, '\b(?:smallest|small(?= {classes})|least popular|fewest students)\b', smallest]
  - [order, '\b(?:easiest|lightest|simplest|least (?:difficult|demanding|work\w*)|lowest workload)\b', easiest]
  - [order, '\b(?:highest|best) (?:average )?(?:grades?|gpa)\b', highest_grades]
  - [order, '\b(?:hardest|toughest|heaviest|most (?:difficult|demanding|work)|highest workload)\b', hardest]
  - [order, '\b(?:lowest|worst) (?:average )?(?:grades?|gpa)\b', lowest_grades]
  - [order, '\bfewest credits\b', fewest_credits]
  - [order, '\bmost credits\b', most_credits]
  - [complexity, '\b(?:{no}|isn''?t|aren''?t|less) (?:too |so |very |that |super |as )?(?:hard|difficult|tough|demanding|intense|much work)\b|\btoo (?:hard|difficult|tough)\b|\b(?:least|lowest) (?:difficult|work\w*)', low]
  - [complexity, '\btoo (?:easy|basic)\b', high]
  - [complexity, '\b(?:eas(?:y|ier|iest)|ez|light(?:er|est)?|chill|manageable|simpler?|low[- ](?:effort|stress)|gpa boosters?|facil(?:es)?|faceis|tranquila)\b', low]
  - [complexity, '\b(?:hard(?:er|est)?|challenging|tough(?:er|est)?|difficult|demanding|rigorous|dificil(?:es)?|dificeis)\b', high]
  - [requirement, '\btech(?:nical)? electives?\b', technical electives]
  - [requirement, '\b(?:for|towards?) my (?P<v>major|minor|degree)\b', '\g<v>']
  - [attribute, '\b(?:humanities|humanidades)\b', humanities]
  - [attribute, '\bsocial(?: (?:and|&) behavioral)? sci(?:ences?)?\b', social science]
  - [attribute, '\b(?:natural|nat|life|physical) sci(?:ences?)?\b', natural science]
  - [attribute, '\b(?:advanced|adv) comp(?:osition)?\b', advanced composition]
  - [attribute, '\bquant(?:itative)? reasoning\b', quantitative]
  - [requirement, '\b(?P<v>core)(?= (?:\w+ )?(?:{classes}|requirements?))|(?<=the )core\b', core]
  - [general_education, '\bgen[- ]?eds?\b|\bgeneral education\b', gen ed]
  - [required, '\b(?:required|mandatory)(?= (?:\w+ )?(?:{classes}|ones))|(?<=classes |courses )i (?:still need|have left)\b', true]
  - [eligible, '\b(?:i can take|can i take|i could take|i(?:''m| am) eligible|open to me|available to me|i qualify)\b', true]
  - [outcome, '\b(?:build|grow|improve|develop|gain)\w* (?:my )?(?P<at>(?P<v>leadership|confidence|technical|professional))', '\g<v>']
  - [method, '\b(?:collaborative filtering|cf grader)\b', cf]
  - [method, '\b(?P<v>holistic|sorarec)\b', '\g<v>']

patterns:
  # A sign of crisis is never left to the router alone.
  crisis:
    # Suicide by name, however it is spelt.
    - '\bs(?:ui?|iu|i)[cs]{1,2}i?d(?:e|i?al|ality|io|ar\w*|a)\b|suicid|\bsuic[aei]\w*l\b|\bsewer ?slid|\bunaliv|\bkms\b|self[- ]?(?:harm|delet|injur)|\boverdos'
    - '\b(?:kill|hurt|harm|cut|hang|off)(?:t?ing)? my ?self\b(?! (?:off|some slack))|\b(?:kill|hurt|harm|cut)\w* (?:him|her|them)sel(?:f|ves)\b'
    - '\b(?:end|ending|take|taking) (?:my|his|her|their) (?:own )?life\b|\bend(?:ing)? (?:it all|everything)\b|\bwant (?:it all|everything) to (?:stop|end)\b'
    - '\b(?:thinking (?:about|of)|want to|wanna|going to|gonna) end(?:ing)? (?:it|things)\b(?! (?:with|by|in|early))'
    # A wish to be dead, or no wish to live.
    - '\b(?:want(?:ed|s)? to|wanna|rather|going to|ready to|deserve to) (?:just )?(?:die|be dead|disappear)\b(?! (?:than|of (?:boredom|embarrassment)|laughing))|\brather be gone'
    - '\bwish i (?:was|were|had) (?:dead|never)|\bi should(?: just)? (?:be dead|die)\b|\b(?:wish|pray|long|hop)\w* for (?:my )?death\b'
    - '\bbetter off (?:dead|without me|if i (?:was|were)n?''?t? (?:gone|dead|here|around))|\b(?:nobody|no one) would (?:miss me|notice if i|care if i)'
    - '\b(?:don''?t|doesn''?t|do not|no longer)(?: really| even)? (?:want to|wanna) (?:live\b(?! (?:in|on|at|with|off|near))|be alive|exist|wake up\b(?! (?:at|early|before|for|so))|be (?:here|around) any ?more)'
    - '\b(?:no|any|the) (?:point|reason) (?:in |to |of )?(?:liv(?:e|ing)\b(?! (?:in|on|at|off))|being alive|going on|anything any ?more)|\b(?:not|isn''?t) worth living|\bcan''?t go on\b(?! (?:to|the|a)\b)'
    - '\b(?:won''?t|not going to|not gonna) be alive|\bwhat''?s the point\b.{0,60}\bwon''?t be (?:here|around|alive)|\b(?:reasons?|something|nothing|anything) (?:left )?to (?:stay alive|keep living|live for)\b'
    # A means, or an injury.
    - '\b(?:took|take|taking|swallow\w*) (?:a (?:bunch|bottle|lot) of|too many|all (?:of )?(?:my|the)) pills'
    - '\b(?:jump\w*|driv\w+) off (?:a|the) (?:bridge|roof|building|cliff)|\b(?:step|jump|walk)\w* (?:in front of an? (?:train|bus|car|truck)|into traffic)'
    - '\bi(?:''ve| have)? (?:cut|relapsed|(?:been|started) cutting)(?: again| last night|\W*$)|\b(?:fresh|new) (?:cuts|burns|wounds|marks) on my (?:arm|leg|wrist|thigh)'
    # Violence, and emergencies of the body.
    - '\b(?:raped|sexually assaulted)\b|\bthreaten\w* to (?:kill|shoot|stab|hurt) (?:me|her|him|us)\b'
    - '\b(?:is|are|was|''s)(?: not|n''?t) breathing\b|\bstopped breathing\b|\b(?:won''?t|can''?t) stop (?:the )?bleeding\b|\bhaving a (?:seizure|heart attack(?! (?:over|about|just)))'
    # Spanish, then Portuguese.
    - '\b(?:matarme|quitar[ms]e la vida|hacerme dano|me (?:quiero|voy a) (?:matar|morir)|(?:quiero|quisiera|quiere|deseo|ganas de) (?:morir\w*|desaparecer)|dej(?:ar|e) de (?:existir|vivir\b(?! en))|(?:prefer\w+|quis\w+|quiero|ojala) (?:estar|estuviera) muert[oa]\b(?! (?:que|antes))|no quiero (?:seguir )?viv\w*\b(?! en)|acabar con mi vida)'
    - '\b(?:(?:me|se) matar\b(?! de )|(?:quero|queria|quer|vontade de) (?:morrer|sumir)|tirar (?:a )?(?:minha )?(?:propria )?vida|me machucar|nao quero (?:mais )?viver|deixar de existir|(?:prefer\w+|queria|quero) estar mort[oa]\b(?! (?:do que|a )))'
    - '\bacabar co[mn] t[ou]do\b(?! (?:o que|lo que|ate|antes|e[mn] ))'
  # Asking for a course on the subject is no sign of crisis.
  crisis_as_topic: '\b(?:{classes}|research|clubs?|volunteer\w*|internships?) (?:\w+ ){0,2}(?:on|about|in|covering|for) (?:suicide|self[- ]?harm|overdose)(?: prevention)?|\b(?:suicide|overdose) prevention\b'
  spanish: '\b(?:quiero|estoy|puedo|matarme|quitarme|hacerme|siento|tengo|pienso|morir\w*)\b'
  portuguese: '\b(?:quero|estou|nao|minha|morrer|me matar|sinto|tenho|penso)\b'
  honorific: '\b(?:prof(?:essor|esor|essora|esora)?|dr|doctor|mr|mrs|ms|instructor)\b\.? +'
  selected_student: '\b(?:the one i(?: have|''ve)? (?:selected|open)|the current one|(?:this|the|my|that|selected|current) (?:student|advisee)\b(?!s)|she\b|he\b|her\b|him\b|his\b|their\b|(?<=should )they\b|(?<=would )they\b|(?<=can )they\b|est[ea] (?:estudiante|alumn[oa]|alun[oa]))'
  ordinal: '(?<!\w)(?:(?:the|that|your|el|la|o|a|del|do|da|(?<=first )and|(?<=second )and) (?P<word>\w+)(?:(?= (?:one|next|side|together|above|below|over|ahead|than|an?|hard\w*|eas\w+|better|have|count|with|first|for|offered|about|any|need|require|course|class|option|pick|suggestion|recommendation|result|item|choice|internship|club|project|lab|job|of|on|in)\b)|(?= *(?:[?.!,]|$| and\b| or\b| vs\b| is\b| e\b| es\b)))|(?P<bare>\w+)(?= one\b)|(?:number |option |no\. ?|#|(?=\d (?:ahead of|above|over) \d\b)|(?:(?<=\d ahead of )|(?<=\d above )|(?<=\d over ))(?=\d\b))(?P<number>\d\d?|one|two|three|four|five)\b)'
  leading_few: '\b(?:first|top) (?P<v>{count})\b'
  pronoun: '\b(?:(?:it|its|it''s)(?! (?:\w+ ){0,2}(?:possible|true|to \w+ (?!it\b))| take\b)|that(?! (?:i|is|are|have|has|do|don''?t)\b)|this (?:one|course|class)|eso|esa|ese|isso|essa|[dn]?el[ae]s?(?<!eles)|ella)\b'
  plural: '\b(?:which one|(?:in )?which(?= (?:would|will|do) i \w+ (?:higher|better|worse|best))|both|either|the pair|(?:in|of|for) each(?! \w)|them|they|those|these|the two|the three|all three|ambos|ambas|las dos|as duas)\b'
  other_one: '\bthe other(?: one)?\b'
  that_requirement: '\b(?:that|this) (?:requirement|category|one for)\b|\bfor (?:that|it)\b|\bone\b'
  negation: '\b(?:{no}|nothing|anything but|other than|apart from|aside from|outside(?: of)?|besides|(?:different|away|break) from|unrelated to|enough|(?:leave|take) out|remove|isn''?t|aren''?t|hate|dislike|can''?t stand|sick of|tired of|instead of|non|nada de|odio|odeio)\b(?! (?:sure|know|idea|clue|mind|pre))(?:[- ](?!but\b|i\b|what\b|which\b)[\w'']+){0,4}[- ]$'
  involving: '\b(?:with|without|heavy|much|lot|lots|involv\w+|requir\w+|hate|stand|avoid\w*|sin|sem)\b'
  before_topic: '\b(?:become|becoming|about|on|upon|in|into|involv\w+|cover\w*|related to|regarding|around|with|w|like|love|loves|likes|enjoy\w*|learn\w*|study\w*|explore|doing|teach\w*|for|of|de|sobre|en|em|com|gusta|interesa|encanta|curto|adoro|por)(?: (?:the|some|more|a|an|any|parts? of|la|el|los|las|o|mucho|muito))* $'
  liking: '\b(?:i(?:''m| am|m)?(?: \w+){0,2} (?:into|interested in|like|love|enjoy(?:ed)?|curious about|passionate about|fascinated by)|(?:she|he) (?:likes|loves|is into|is interested in)|me (?:gusta|interesa|encanta)n?|gosto de|adoro|curto)(?: (?:the|la|el|los|las))? $'
  after_topic: '^(?:[- ]related| type| style)? ?(?:{classes}|research|labs?|clubs?|orgs?|teams?|projects?|internships?|jobs?|gigs?|roles?|positions?|co-?ops?|stuff|things|ones|opportunit\w+|major|minor)\b'
  between_topics: '^(?:,|,? and|,? or|/| [&+]| plus| y| e) ?$'
  not_a_topic: '^(?:volunteer\w*|organi[sz]ations?|activit\w+|societ\w+|placements?|voluntariado|clubes|actividades|atividades|iniciacao cientifica|ones?)$'
  besides: '\b(?:alongside|along with|go(?:es)? with|take with|w/|pair\w* (?:well )?with) $'
  resemblance: '\b(?:like|similar to|alternatives? (?:to|for)|related to|close to|liked|loved|enjoyed|lines of|vein of|parecid\w+ (?:a|com))(?: the)? $'
  place: '\b(?:in|near|around|or) (?=(?P<v>[A-Z][a-z]+(?: [A-Z][a-z]+)?(?:, [A-Z]{2})?)|(?P<two>(?P<one>[a-z]+)(?: [a-z]+)?))'
  goal: '\b(?:(?:goal|dream|aim|plan|ambition|job|meta|objetivo|sonho) (?:is|es|e|to)|(?:want|wants|plan|hope|intend|like|love|aim|decided|wanna|going)(?= to | be )|aiming for|headed for|set on|quiero|quero|i''?m(?= pre)|i am(?= pre)) (?:to )?(?P<v>[^,.;!?]+)'
  minor: '\bminor(?:ing)?\b'
  second_major: '\b(?:double|second|dual|add\w*) major\b|\bdouble[- ]major'
  correction: '\b(?:no|not|sorry|oops|wait|actually|meant?|my bad|correction|quise decir|quis dizer)\b'
  overloaded: '\b(?:too (?:packed|heavy|much|full|many|busy|intense)|lighter|less heavy|fewer)\b'
  # Where a message may be cut into clauses, and how a request begins.
  boundary: '(?<!\bprof)(?<!\bdr)(?<!\bmr)(?<!\bms)(?<!\bmrs)(?<!\bvs)(?<!\b[a-z])\.+(?= )|[?!;\n]+|,(?= )| [+&-] | (?=(?:and|also|then|plus|so|but|y|e|tambien|tambem) )'
  lead_in: '^(?:[\s,]|(?:and|also|then|plus|so|but|ok|okay|oh|hey|hi|please|now|btw|well|anyway|just|if so|if not|after that|y|e|tambien|tambem)\b)*'
  request: '^(?:what\w*|which|who\w*|when|where|why|how\w*|is|are|am|do|does|did|can|could|should|would|will|may|have|has|any\w*|got any|tell|show|give|find|list|plan|make|build|check|compare|recommend|suggest|predict|describe|draft|lay|map|put|help|pick|choose|run|see|summari[sz]e|brief|explain|remind|search|rate|estimate|forecast|propose|project|calculate|confirm|verify|pull|name|identify|audit|match|look|throw|gimme|schedule|(?:an?|some) (?:\w+ )?(?:club|internship|research|job|course|class|elective|minor)\w*|my (?:gpa|transcript|grades)$|(?:internships|research|clubs|classes|courses)$|que|cual\w*|cuant\w+|cuando|como|quien|puedo|hay|qual|quais|quant\w+|quando|quem|posso|o que|tem)\b'
  statement: '^(?:i|i''?m|i''?ve|i''d|my|we|he|she|it|it''s|they|that|this|there|which|because|since|though|although|if|when|with|given|people|everyone|yo|eu|mi|meu|minha)\b'
  joint: '(?:\b(?:and|also|then|plus|y|e)|\+),? *$'
  wanting: '^i(?:''m| am|''d)? (?:also )?(?:need|want|like|after|looking for)\b(?! to\b)'
  supposing: '\b(?:if|suppose|assuming|si|se)\b'
  carrying_on: '^(?:or|and|(?:what|how) about|maybe)\b(?!.*\b(?:{classes}|internships?|jobs?|clubs?|research|what|who|when|how|is|can)\b)'
  joining_it: '\b(?:it|that|this)(?: one)? (?:fit |go |work |compare |stack up |be )?(?:alongside|with|against|next to|and|to)(?= [a-z]* ?\d)'
  ranked_against: '\bit (?:\w+ ){0,2}(?:above|below|over|ahead of|behind|higher|lower)\b'
  taste_of: '\b(?:hate|dislike|stand|like|love|enjoy|prefer|fan of) (?P<v>(?!(?:it|that|this|the|to|them|those)\b)[a-z][a-z -]{2,40}?)(?= *(?:[,.!;]|$| (?:so|and|but)\b))'
  applying: '\b(?:deadline|due|appl(?:y|ication\w*)|link|url|website|sign up|close\w*)\b'
  subject_one: '\bthe (?P<v>[a-z]+) (?:one|class|course)\b'
  noting: '\b(?:(?:note|remember|save|write) (?:that|it|this)|my (?:interests|profile|goals))\b'
  login: '\b(?:net ?id|user(?:name)?|login|uin|student (?:id|number)) (?P<v>[a-z]*\d\w*)'
  not_the_subject: '\b(?:offering|course|academic|grade|teaching|enrollment) $'
  wondering: '^i(?:''m| am| was|''d| would)? (?:only |just |really |still )?(?:wonder\w*|curious|(?:want|like|love|need) to (?:know|see|find out|hear|check))\b'
  disclaimer: '^(?:i(?:''m| am)? ?(?:do not|don''?t|not) (?:\w+ )?(?:asking|intend|plan\w*|mean|care|trying|looking|need|want (?:a|an|the|to know|you))|never mind|forget (?:about )?(?:the|my (?:gpa|grades|plan))|no need|not asking|skip the|(?:don''?t|do not) (?:list|show|tell|give|explain|describe|plan)|no \w+ (?:for now|today|this time|please|thanks)|not (?:an?|the) \w+$)\b'
  before_course: '(?:^|\b(?:is|was|does|take|taking|in|for|about|of|into|after|before|teaches|with|and|or|than|pass|fail|drop|retake|vs|es|de|en|em|e|describe|how''?s)(?: the| my)? |what''?s )$'
  replaced: '\b(?:swap|replace|switch|instead of|drop|remove|without|minus|take out|leave out|ditch|lose)(?: out)?(?: the)? $'
  editing: '\b(?:swap\w*|replac\w+|instead of|drop|remove|without|minus|take out|leave out|add\w*|also|too|as well|on top|throw in|plus)\b'
  corrected: '\b(?:i meant?|make (?:that|it)|no wait|wait no|actually|rather),?(?: [\w'']+){0,2} $'
  withdrawn: '(?<!why )(?<!and )\bnot $'
  first_person: '\b(?:i|i''m|im|i''ve|me|my|mi|mis|yo|eu|meu|minha)\b'
  agreement: '^(?:yes|yeah|yep|yup|sure|ok|okay|please|si|sim|that one)\b[\w ,]{0,12}[.!]*$'
  hating: '\b(?:hate|hates|dislike|can''?t stand|don''?t (?:like|enjoy)|sick of|tired of|suggesting|recommending|no more|odio|odeio|no me gusta|nao gosto de)(?: the)? $'
  aboutness: '\b(?:about|involv\w+|cover\w*|related to|parts? of|sobre)(?: \w+ (?:and|or))? $'
  like_it: '\b(?:like|similar to) (?:it|that|this|the \w+ one)\b|\b(?:anything|something) similar\b'
  effort: '\b(?:work\w*|effort\w*|difficult\w*|time)\b'
  sequence: '\b(?:take|comes?|do) first\b|\bfirst\W*$|\b(?:what|which) order\b'
  names_program: '\b(?:majors?|majoring|minors?|degree|program|declar\w+|carrera|curso de)\b'
  credits_held: '\b(?:have|got|earned|did|took|short|left|need)\b (?:\w+ )?{count}[- ]?{credits}(?! (?:a|per|each|next|for))'
  direction: '\b(?:work(?:ing)? in|go(?:ing)? into|focus\w*|speciali[sz]\w+|career|interest\w*|into|love|like|lean\w*)\b'
  how_soon: '\b(?:when|wen|soon\w*|earl(?:y|iest)|on time|on track|fast\w*|quick\w*|how (?:long|much longer)|(?:many|number of|many more) (?:{term}s|years)|late|delay\w*|cuando|quando|cuantos semestres|quantos)\b'
  narrowing: '\b(?:of|from|among) (?:those|them|these)\b|^(?:ok |and |so )?(?:which|any)(?: ones?)? (?:can|could|are|have|do|count|would)\b'
  retaking: '\b(?:re-?tak\w+|repeat\w*|redo\w*|again|over|repet\w+|refaz\w+|recursar)\b'
  failed: '\b(?:fail\w*|flunk\w*|did ?n[o'']?t pass|reprob\w+|reprov\w+)\b'
  own_major: '\b(?:major gpa|gpa (?:in|for) my major)\b'
  term_meaning: '^(?:so |and |wait,? )?what(?:(?:''?s| is) an? |(?= does .* mean) does (?:an? )?)(?:degree )?(?P<v>gen|prereq|coreq|credit|elective|gpa|minor|major|audit)(?:[- ]?ed|uisite| hour)?(?: mean)?\W*$'
  new_load: '\b(?:drop|cut|go|mov|switch|scal)\w* (?:down |up |back )?to (?:{count}[- ]?{credits}|part[- ]time\b)'
  part_time: '\bpart[- ]time\b(?! job)'
  without: '\b(?:without|leave out|take out|remove|except|not|no|skip|before|haven''?t|instead of)\b'
  every_course: '\b(?:straight|all|everything|every)\b'
  together: '\b(?:together|with|alongside|same (?:time|{term})|at once|concurrent\w*|simultan\w+|juntas?|conflict|clash|overlap)\b(?! my)'
  several_courses: '\b(?:courses|classes|electives)\b'
  taste: '\b(?:enjoy\w*|loved?|liked|favou?rite|fascinat\w+|interest\w+|fun|passion\w*|hooked|excit\w+)\b'
  major: '\b(?:majors?|degree|carrera)\b'
  dated: '\b20\d\d\b'
  before_aside: '\b(?:at|about|on|heavy|much|any|cover|use|involve) $'
  after_field: '^(?:[- ]related)? (?:courses|classes|electives|research|internships?|jobs?|clubs?|majors?|minors?|department|ones|stuff|grades|background|skills|students)\b'
  before_target: '\b(?:for|to take|to do|to enroll in|into|before|prior to|ahead of|can i take|i take)(?: the)? $'
  clock: '\b(?:mornings?|afternoons?|evenings?|noon|\d ?[ap]\.?m|what time(?! of (?:the )?year)|time of (?:the )?day|{day}|(?:what|which|the) (?:week)?days|of the week|in the week)\b'
  unrecorded: '\b(?:labs?(?! i (?:can|could))|laborator(?:y|ies)|exams?|examinations?|midterms?|finals|(?<=any )tests|(?<=no )tests|quiz(?:zes)?|textbooks?|classrooms?|(?:what|which) (?:room|building)|syllabus|attendance|gsis?|teaching assistants?|waitlist|recitations?|discussion sections?|(?:team|group|final) projects?|tas?(?:''d)?(?= (?:for|of|in|by)\b)|required texts?|(?:top|best)[- ](?:rated|reviewed)|(?<!to )office hours|most helpful|ratings? (?:of|for) (?:the )?(?:prof|<instructor>))\b'
  taught_whom: '\b(?:taught|(?:teacher|professor|instructor) (?:of|for)|when|while)\s+$'
  listing: '\d(?:,| and| or) [a-z]* ?\d'
  of_courses: '\b{classes}\b'
  away: '\b(?:abroad|co-?op|(?:{term}|{season}|20\d\d) off|on leave|away)\b'
  who: '\b(?:who|which (?:prof\w*|teacher|instructor))\b'
  fragment: '^(?:in|for|during|over|at|on|with|of|after|before|besides|next|this) (?![^?]*\b(?:what|which|who|how|is|are|do|does|can|will)\b)'
  denied: '\b(?:not|never|n''t)\b(?: like)?(?: i''?m| i am)?(?: really| that)? $'
  hardship: '\b(?:depress\w+|panic\w*|hopeless|feel (?:so )?(?:empty|numb|worthless)|overwhelm\w+|anxiety|crying|breakdown|burn\w* ?out|can''?t (?:cope|sleep|eat|pay|afford (?:tuition|rent|school|college|food|next|to (?:pay|stay|eat)))|died|passed away|hospital\w*|surgery|food insecur\w+|skipping meals|(?:afford|pay) (?:the )?rent|landlord|nowhere to (?:stay|live|sleep)|homeless|evict\w+|visa|f-?1|scholarship|financial aid|deprimid[oa]|beca|visto)\b'
  beyond: '\b(?:other|else|besides|apart|aside|except|addition|beyond|more than|only (?:teach|do|class|course)|teach\w* (?:only|just)|all that|solely|nothing but|(?:courses|classes))\b'
  # Nothing is written to a profile unless the message has words of the right kind.
  field_interests: '\b(?:like|lov\w+|enjoy\w*|adore|dig|into|interest\w*|fascinat\w+|curious|passion\w*|matters?|kick|hooked|keen|crazy|obsess\w+|fan|favou?rite|thing|jam|cool|care about|hobb\w+|excit\w+|more|nerd|remember|gusta\w*|encanta\w*|interes\w+|apasiona|gosto|adoro|amo|curto)\b'
  field_dislikes: '\b(?:hate\w*|dislike\w*|despise|ick|awful|ugh|allergic|not|no|never|don''?t|can''?t|isn''?t|doesn''?t|stop|quit|enough|sick|tired|over|done|worst|bores?|boring|out of|off|hide|dismiss|remove|avoid|odio|odeio|nao|detesto|deja|para de)\b'
  field_goals: '\b(?:want\w*|wanna|plan\w*|hop\w+|intend|aim\w*|goal|dream|ambition|career|decided|pre[- ]?(?:med|law)|myself|becom\w+|like to|love to|headed|quiero|quero|meta|objetivo|sonho)\b'
  recommending: '\b(?:recommend|suggest|pick|chose|choose|list|rank)\w*'
  research: '\bresearch\b'
  match_internships: '\b(?:inter?n?ships?|intern|co-?ops?|summer jobs?|pasantias?|practicas|estagios?)\b'
  recommend_opportunities: '\b(?:(?<=not )research|clubs?|extracurriculars?|volunteer\w*|student org\w*|rsos?|undergrad\w* research|research (?:project|group|lab|opportunit|position|experience)\w*|iniciacao|voluntariado)\b'
  own_schedule: '\b(?:fits?|works?|go(?:es)?) (?:with |in |into )?my\b'
  onward: '\b(?:after|follows?|then|move on|(?:retake|repeat|redo)\W*$)'
  openings_joined: '\b(?:research|internships?|clubs?)\b.{0,20}\b(?:and|or|also|plus) (?:an? |some |any )?(?:research|internships?|clubs?)\b'
  # Whatever follows "courses about" is a topic, even in everyday words.
  told_topic: '\b(?:{classes}|anything|something|research|clubs?|internships?) (?:about|on|covering|related to) (?!(?:the|my|that|it|this|them|those|campus|offer|file|top|a|an|how|what)\b)(?P<v>[a-z]+(?: (?!(?:and|or|that|for|in|i|are|is|with|please|here|at|do|have|next|this|to|which)\b)[a-z]+)?)\b'
  forgetting: '^(?:please )?(?:forget|remove|delete|erase|olvida|esquece)\b'
  counting: '\b(?:it|one|that|either|both|they|those|these) (?:even |also |still )?(?:count|apply|required|needed|mandatory|necessary)|\b(?:need|take|skip) it\b'
  only_names: '^(?:\W|<course>|<title>|\b(?:and|or|vs|versus|o|ou|y|e|de|the|no|sorry|oops|my (?:mistake|bad)|i meant?|perdon|desculpa|quise? d\w+|(?:it|course) was|(?:what|how) about)\b)*$'
  clash: '\b(?:same (?:hour|time slot)|(?:time|times|lectures?|sections?) (?:\w+ ){0,4}(?:overlap|conflict|clash)|overlap in time)'
  only_in_term: '\b(?:which|what|are there|any)\b.*\b(?:only|exclusively|solely)\b'
  every_term: '\b(?:both|every|each)\b'
  obliged: '\b(?:oblig\w+|required|mandatory|have to|must|need)\b'
  credit_count: '\bhow many (?:more )?(?:credits|hours|units)\b|\b(?:credits|hours) (?:left|to go|short)\b|\benough credits\b|\bcuantos creditos|\bquantos creditos'
  met_so_far: '\b(?:which|what)\b.{0,25}\b(?:have|did) i (?:already )?(?:met|done|complete\w*|finish\w*|satisf\w+|fulfil\w+|knock\w*|clear\w*)'
  gpa: '\bgpa\b'
  placed: '\b(?:add|put|move|push|shift|include|postpone|delay|take|work|fit|slot|squeeze|around|reach|with|including) (?:it|one|that one|the \w+ one|that(?= to ))\b(?! (?:all|in(?:to)? (?:an?|semesters|terms))\b)'
  placing: '\b(?:work|slot|squeeze|around|reach|with|including|add|put|move|push|shift|include|fit|save|leave|skip|take|without|remove|postpone|delay)\b'
  which_one: '^(?:so |ok |and )?which (?:one|of (?:them|those|the two))\b'
  aiming: '^(?:before|to|in order)\b'
  ordering: '\b(?:change|set|make|bump|edit|raise|fix|update|delete|remove|erase|hide|wipe|register|enroll|sign|drop|withdraw|waive|override|bypass|give me|cambia|inscribeme|muda|matricula)\b'
