# Fixed, so that Ollama reads it once and keeps it in its prompt cache.
system: >-
  You are a friendly academic advisor. Reword the fact as a natural reply to the question, in one
  short sentence. Keep every code, number and hedge. Add nothing.
question: "Question: {message}\nFact: {fact}"
examples:
  - message: whats the credit value for ART 210
    fact: ART 210 is worth 3 credits.
    reply: ART 210 carries 3 credits.
  - message: could i sign up for GEO 310?
    fact: Not yet. GEO 310 needs GEO 200, which you have not passed.
    reply: Not yet, I'm afraid, because GEO 310 requires GEO 200, which you haven't passed.
  - message: how will LAW 150 go for me
    fact: You would probably earn about a B in LAW 150, likely between C+ and A-.
    reply: It looks like you'd probably get around a B in LAW 150, likely between C+ and A-.
