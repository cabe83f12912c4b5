# For each topic of `offices` in institution.yaml: what to say, what the office is usually called,
# and which listed offices can stand in for it. {office} is the office with its contact.
crisis:
  usual: your campus counseling service or a local crisis line
  instead: [counseling, health]
  en: >-
    I am really sorry that you are going through this, and your safety matters more than any
    course. Please talk to someone now: {office}. If you might act on these thoughts or are in
    danger, call your local emergency number, and ask someone you trust to stay with you. In the
    United States and Canada you can call or text 988 at any hour.
  es: >-
    Siento mucho que estés pasando por esto; tu seguridad importa más que cualquier curso. Por
    favor, habla con alguien ahora: {office}. Si estás en peligro, llama al número local de
    emergencias y pide a alguien de confianza que se quede contigo.
  pt: >-
    Sinto muito que você esteja passando por isso; a sua segurança importa mais do que qualquer
    disciplina. Por favor, fale com alguém agora: {office}. Se estiver em perigo, ligue para o
    número local de emergência e peça a alguém de confiança que fique com você.
counseling:
  usual: your campus counseling service
  instead: [health]
  en: >-
    That sounds hard, and you do not have to carry it alone: please talk to {office}. If you ever
    feel unsafe, call your local emergency number, or call or text 988 in the United States and
    Canada. Whenever you like, we can also look at a lighter term.
health:
  usual: your student health service
  en: >-
    Your health comes first, so please contact {office}, or in an emergency call your local
    emergency number. If it is affecting your classes, tell your instructors and your advisor early.
aid:
  usual: your financial aid office
  en: >-
    Please take this to {office}, who can see your account and the aid rules. Ask them before you
    drop a course, because aid can depend on your credits.
visa:
  usual: your international student office
  en: >-
    Please ask {office} before you change anything. Visa rules can depend on your course load and
    any work, and I cannot advise on them.
appeals:
  usual: your college's academic affairs office
  instead: [advising]
  en: >-
    Appeals, petitions and complaints go through {office}. Ask soon, since there may be a deadline,
    and keep your graded work and messages.
registrar:
  usual: the registrar's office
  en: >-
    That is one for {office}, who handle registration, deadlines, holds, transfer credit and the
    official record.
tutoring:
  usual: your campus tutoring center
  en: For help with the material, try {office}, and your instructor's office hours.
careers:
  usual: your campus career center
  en: The people to help with that are at {office}.
accessibility:
  usual: your disability services office
  en: >-
    Accommodations are arranged by {office}. Get in touch early, since they can take time to set up.
advising:
  usual: your academic advisor
  en: The best person to ask is {office}.
