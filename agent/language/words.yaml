# Word lists, in English, Spanish and Portuguese. All are lower case and without accents.

# Words of asking and advising. None of them starts a topic, a partial title or a name.
ordinary: >-
  a able about above according across actually add advice advise advised advisee advisor advisory
  afford after afternoon again against ago ahead all allowed almost alone along alongside already
  alright also although always am among amount an and another any anybody anymore anyone anything
  anyway apart apply are area aren aren't around as aside ask at available average avoid away back
  bad balanced barely based basically be because become been before begin behind being below
  beside besides best better between big bigger biggest bit boost both bro btw build but by called
  came campus can can't cannot cant catalog catalogue chance change check chill choice choose class
  classes club co college come comes coming compare complete completed consider considered cool
  could couldn't count course courses cover covered credit credits curious current currently
  day days decent decide declare definitely degree demanding department dept describe description
  detail did didn't didnt difference different difficult difficulty display do doable does doesn't
  doesnt doing don't done dont down drop during each earlier early earn easier easiest easy either
  elective eligible else end enjoy enjoyed enough enroll enrolled especially etc even evening ever
  every everyone everything exactly exam except exist explain explore extra extracurricular fail
  failed fall far favorite feel few field fill final find fine finish finished first fit focus
  follow for forget fourth free freshman friend from fulfill full fun fyi general get getting gig
  gimme give given go goal goes going gonna good got gotta gotten gpa grade graduate graduation great
  group guess had half handle happen hard harder hardest has hate have haven't havent having he
  heard heavy held hello help helpful her here hey hi high higher highest him his hmm honestly hope
  hour how however i i'd i'll i'm i've id idea ideally idk if im in include including info instead
  instructor interest interested interesting intern internship into involve involving is isn't isnt it
  it's its ive job join junior just keep kind kinda know lab last late lately later learn least
  lecture left less let level light lighter like liked likely list listed little load lol long look
  looking lot love loved low lower lowkey made main mainly major make manageable many match maybe
  me mean meant meet might mind mine minor miss missing more morning most mostly move much must my
  myself name near nearby need needed never new next ngl nice no none nor normally not note nothing now
  number obsessed of off offer offered offering often oh ok okay old on once one online only op open
  opening opportunity option or order org other otherwise our out outside over overall overview own
  paid part particular pass passed past people per perhaps person personally pick place plan please pls
  plus point position possible possibly prefer preferably prep prepare prereq prerequisite pretty previous
  probably prof professor profile program project put qualify question quick quite rate rather ready
  real really rec recent recently recommend recommendation record register related remaining remember
  remote repeat require required requirement research rest resume retake right rn role run running
  said same satisfy say schedule school search season second section see seem semester senior set
  several she should shouldn't show side sign similar simple since slot small so some someone
  something somewhere soon sophomore sorry sort specifically spring stand start stay still stop student
  study stuff subject such suggest suggesting suggestion suit summer super suppose supposed sure switch
  take taken taking talk taught tbh teach teacher teaching tell term than thank thanks that that's thats
  the their them then there there's these they thing think thinking third this tho those though
  thought three through time to today together told tomorrow too took top topic total tough toward
  towards transcript try trying tryna two type typical typically u under undergrad unit university
  unlock until up upcoming upper ur us use used useful usual usually various versus very vs w wait
  wanna want wanted was wasn't way we week weekend well went were what what's whats when where
  whether which while who who's whom whose why will winter wish with within without won't wonder
  wondering wont work working workload worse worst worth would wouldn't yeah year yes yet yo you
  your monday tuesday wednesday thursday friday saturday sunday cairn four five deal dealing
  al algo algun alguna algunas asignatura busco carrera clase como con creditos cual cuales cuando
  cuanto cuantos cursar curso de debo deberia del despues dificil donde el ella en encanta entre es esa
  ese eso esta este estoy facil favor gusta hay hola interesa investigacion la las lo los mas materia mi mis
  mucho muy necesito nivel nota o optativa para pasantia pero por practica proximo proyecto puedo que quien quiero
  recomiendame recomiendas se semestre ser si sin sobre su tal tan tengo tiene tomar un una unos y ya yo
  adoro algum alguma as cadeira com curto da das depois devo disciplina do dos e eletiva em essa
  esse estagio estou eu fazer gosto ha indica isso ja mais meu mim minha muito na nao no os ou pegar pesquisa
  posso pra preciso procurando procuro projeto quais qual quando quanto quantos quem quero recomenda sao sem tem
  graduacao combina comigo conmigo area ajuda ayuda bom boa buena bueno queria querendo gustaria
  buscando verano verao primavera otono outono periodo horario grade hacer llevar pegar tenho to um uma vaga voce vou
  twenty thirty forty fifty sixty seventy eighty ninety hundred

# The other words of the phrasings are no topics either, except for these.
topical: >-
  accommodations accounting acting advertising aid aliens animal animals autism bank banking books
  building business care chain chess children choir chronic climate code coding coffee color
  community competition complexity conflict control counseling creative cultural dance debate
  derivative design disability disaster discrimination dog drawing drinking education election
  emergency energy engineering essays evidence family finance financial food football france fraud
  french game games hackathon health hearing hiking history housing human identity illness
  immigration industry information insurance integral international kid kids language latin law
  leadership learning library life logic management material math media medical medicine mental
  mentoring modeling money movie music natural news outdoors outdoorsy outreach papers parallel
  performance photosynthesis planning poem policy politics prediction printing probability
  programming proofs public puzzles python reading reasoning recursion risk robotics science service
  shelter singing sleep social software song sound space speaking sport sports startup stock story
  supply surgery swe system tech technical testing theory trading video waste weather weed wet women
  world writing

# Left out when titles are compared.
minor: a an and as at for from in of on the to with de del la el y e da do das dos em en para

# Dropped from a program's name when looking for it in a message.
degree_words: bs ba bsc bfa ab sb b s major minor degree bachelor program certificate

# Left out of a title's key, or replaced there, on both sides of a comparison.
short_forms:
  {two: "2", three: "3", structs: structure,
   i: "1", ii: "2", iii: "3", iv: "4", adv: advanced, ai: artificial intelligence, algo: algorithm,
   algos: algorithm, anthro: anthropology, arch: architecture, astro: astronomy, bio: biology,
   biochem: biochemistry, calc: calculus, chem: chemistry, cog: cognitive,
   multivariable: "3", comp: computer, crypto: cryptography,
   db: database, diff: differential, diffeq: differential equation, dsa: data structure,
   econ: economic, elec: electricity, elem: elementary, eq: equation, eqs: equation, gen: general,
   hci: human computer interaction, intro: introduction, introductory: introduction,
   introducao: introduction, introduccion: introduction, lab: laboratory, lin: linear,
   linalg: linear algebra, alg: algebra, macro: macroeconomic, mag: magnetism, math: mathematic,
   maths: mathematic, micro: microeconomic, ml: machine learning, nlp: natural language processing,
   ochem: organic chemistry, orgo: organic chemistry, os: operating system, pchem: physical chemistry,
   phil: philosophy, phys: physic, precalc: precalculus, prob: probability, prog: programming,
   psych: psychology, sci: science, stat: statistic, stats: statistic, sys: system,
   thermo: thermodynamic}

# Spelt out before routing.
text_speak:
  {aftr: after, whts: whats, bout: about,
   abt: about, bc: because, cls: class, cn: can, creds: credits, cud: could, ez: easy,
   gotta: have to, hrs: hours, hw: how, nxt: next, opps: opportunities, ppl: people, pq: por que,
   r: are, recs: recommendations, reqs: requirements, rlly: really, rly: really,
   shld: should, shud: should, smth: something, sth: something, sum: some, tke: take, u: you,
   ur: your, vc: voce, wat: what, wats: whats, wen: when, wht: what, wud: would, wut: what,
   wuts: whats}

# Names of subjects, and the prefixes that catalogues use for them. The first that exists is taken.
# Other names are learned from the catalogue's own titles.
subjects:
  accounting|accountancy|contabilidad|contabilidade: ACCY ACCT ACC
  anthropology|anthro: ANTH ANTHRO
  art history: ARTH
  astronomy|astro: ASTR ASTRO
  biology|bio|biologia: BIO BIOL BIOS MCB IB
  business|negocios: BUS BADM BUSN MGMT
  chemistry|chem|quimica: CHEM CHM
  civil engineering: CEE CE CIVE
  communication|communications: CMN COMM COM
  computer science|comp sci|compsci|computacion|computacao|informatica: CS CSCI COMP CSC CSE EECS CPSC
  economics|econ|economia: ECON ECO ECN
  electrical engineering|computer engineering: ECE EE EECS
  english: ENGL ENG
  finance|finanzas|financas: FIN FINC
  french: FR FREN
  geography: GEOG GGIS
  german: GER GERM
  history|historia: HIST HIS
  linguistics: LING LIN
  math|maths|mathematics|matematica|matematicas: MATH MAT MTH
  mechanical engineering: ME MECH MAE
  music|musica: MUS MUSC
  philosophy|filosofia: PHIL PHI
  physics|fisica: PHYS PHY
  political science|poli sci|polisci: PS POLS POLI POL
  psychology|psych|psicologia: PSYC PSYCH PSY
  rhetoric: RHET
  sociology|sociologia: SOC SOCI
  spanish: SPAN SPA
  statistics|stats|estadistica|estatistica: STAT STATS STA

# The embedder and most catalogues are in English.
glossary:
  {med school: medicine, law school: law, dental school: health, aprendizado de maquina:
   machine learning, aprendizaje automatico: machine learning, arte: art,
   banco de dados: databases, bancos de dados: databases, bases de datos: databases,
   ciberseguridad: cybersecurity, ciencia de dados: data science, ciencia de datos: data science,
   cine: film, dados: data, datos: data, derecho: law, direito: law, diseno: design,
   educacao: education, educacion: education, engenharia: engineering, etica: ethics,
   genetica: genetics, ingenieria: engineering, inteligencia artificial: artificial intelligence,
   jogos: games, literatura: literature, medicina: medicine, medio ambiente: environment,
   meio ambiente: environment, politica: politics, programacao: programming,
   programacion: programming, redes: networks, robotica: robotics, salud: health, saude: health,
   seguranca: security, seguridad: security, videojuegos: video games}

numbers:
  {one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10,
   twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, eighteen: 18, dos: 2, tres: 3,
   cuatro: 4, cinco: 5, dois: 2, duas: 2, quatro: 4}

ordinals:
  {first: 1, 1st: 1, top: 1, former: 1, second: 2, 2nd: 2, third: 3, 3rd: 3, fourth: 4, 4th: 4,
   fifth: 5, 5th: 5, sixth: 6, 6th: 6, seventh: 7, 7th: 7, eighth: 8, 8th: 8, ninth: 9, 9th: 9,
   tenth: 10, 10th: 10, last: -1, latter: -1, bottom: -1, primero: 1, primera: 1, primer: 1,
   primeiro: 1, primeira: 1, segundo: 2, segunda: 2, tercero: 3, tercera: 3, terceiro: 3,
   terceira: 3, ultimo: -1, ultima: -1}

# For the router alone, word by word, so that Spanish and Portuguese share what English phrasings teach.
translations:
  i: yo eu
  my: mi mis meu meus minha minhas
  what: que qual
  which: cual cuales quais
  who: quien quem
  when: cuando quando
  where: donde onde
  how: como cuan quao
  how much: cuanto cuanta quanto quanta
  how many: cuantos cuantas quantos quantas
  if: si
  is: es esta
  with: con com
  without: sin
  for: para pra
  in: en em
  about: sobre
  after: despues depois
  before: antes
  already: ya ja
  still: todavia aun ainda
  more: mas mais
  very: muy muito
  not: nao
  any: algun alguna algunas algum alguma
  something: algo
  is there: hay existe
  can i: puedo posso podria consigo
  should i: deberia debo devo deveria devia
  i want: quiero quero queria quisiera
  i need: necesito preciso
  i have: tengo tenho
  i am: estoy estou
  i like: gusta gustan encanta gosto adoro curto amo
  i hate: odio odeio detesto
  looking for: busco buscando procuro procurando
  take: tomar cursar llevar pegar tomo llevo pego
  took: tome curse cursei fiz
  register: inscribir inscribirme matricularme matricular
  course: curso materia clase asignatura disciplina cadeira
  courses: cursos materias clases asignaturas disciplinas cadeiras
  elective: optativa optativas eletiva eletivas electiva electivas
  credits: creditos
  prerequisites: requisitos prerrequisitos prerequisitos
  grade: nota calificacion
  grades: notas calificaciones
  gpa: promedio
  transcript: historial expediente historico boletim
  would i get: sacaria sacare tiraria
  get: sacar saco tirar
  did i get: saque tirei
  pass: aprobar pasar passar passo apruebo
  passed: aprobe passei
  fail: reprobar repruebo suspendo reprovar reprovo
  drop: dejar retirar trancar largar
  retake: repetir repito recursar refazer refizer
  happens: pasa pasaria acontece
  hard: dificil dificiles dificeis pesada pesado puxada puxado complicada complicado
  easy: facil faciles faceis tranquila leve
  better: mejor melhor
  difference: diferencia diferenca
  compare: compara comparar
  together: juntas juntos
  recommend: recomiendas recomienda recomiendame recomendar recomenda recomendas sugieres sugiereme sugere indica aconsejas
  choose: elegir escoger escolher
  teaches: ensena dicta imparte ensina leciona ministra
  professor: profesor profesora professora
  offered: ofrece ofrecen ofertada oferecida
  semester: semestre cuatrimestre periodo
  semesters: semestres periodos
  next: proximo proxima siguiente seguinte
  summer: verano verao
  spring: primavera
  schedule: horario
  plan: plano planifica planeje planear planejar
  graduate: graduarme graduo titularme formar formo formatura
  finish: terminar termino concluir acabar
  remaining: falta faltan faltam queda quedan
  major: carrera graduacao
  switch: cambiar cambiarme cambio mudar trocar mudo
  delay: atrasaria atrasar retrasaria atrasa
  research: investigacion investigar pesquisa
  internship: practicas practica pasantia pasantias estagio estagios
  job: trabajo empleo emprego vaga vagas
  clubs: clubes
  pay: pagar
  scholarship: beca bolsa
  tuition: colegiatura mensalidade
  talk: hablar hablo falar falo
  help: ayuda ayudame ajuda
  show: muestrame mostra mostre
  thanks: gracias obrigado obrigada valeu
  hello: hola ola oi
  life: vida
  live: vivir viver
  living: viviendo vivendo
  alive: vivo viva
  die: morir morirme morirse muera morrer morresse
  dead: muerto muerta morto morta
  death: muerte morte
  kill: matar matarme matarse
  exist: existir
  disappear: desaparecer sumir sumisse
  wake up: despertar despertarme acordar
  hurt: lastimar lastimarme lastimo dano machucar machuco machucando
  hits: golpea golpeo bate bateu
  threatens: amenaza amenazo ameaca ameacou ameacando
  afraid: miedo medo
  goodbye: adios adeus despedida despedirme
  pills: pastillas comprimidos remedios
  pain: dolor dor
  blood: sangre sangue
  bear: aguanto aguento soporto suporto
  never: nunca
  nothing: nada
  nobody: nadie ninguem
