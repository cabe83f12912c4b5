# Other words for the usual kinds of opportunity. An institution's own kinds need no entry.
research: [research project, project, lab, undergraduate research, thesis]
activity: [club, society, organization, organisation, student organization, extracurricular, extracurricular activity, rso, team, volunteering]
internship: [job, co-op, coop, placement, work]
