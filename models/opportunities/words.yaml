# Other words for the usual kinds of opportunity. An institution's own kinds need no entry.
kinds:
  research: [research project, project, lab, undergraduate research, thesis]
  activity: [club, society, organization, organisation, student organization, extracurricular,
    extracurricular activity, rso, team, volunteering]
  internship: [job, co-op, coop, placement, work]

# A title that matches `others` and not `undergraduates` is left out for an undergraduate.
others: ['\bgraduate\b(?! school)', 'doctoral', '\bph\.? ?d\b', '\bmba\b', '\bfor (\w+ ){0,2}teachers\b']
undergraduates: ['under.?grad', '\bpre-', '\bfuture\b(?! research)', 'aspiring']
