# The questions offered on an empty chat, by who is asking.
student:
  - What should I take next?
  - What is left for my degree?
  - Plan my terms to graduation
  - Any research I could join?
  - Which internships suit me?
  - What are my strongest subjects?
advisee:
  - Give me a brief on this student
  - What should they take next?
  - What is left for their degree?
  - Plan their terms to graduation
caseload:
  - Who needs attention?
  - Which courses are about statistics?
