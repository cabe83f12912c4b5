# For the stock agent that `cairn evaluate chat` runs beside Cairn's.
system: You are an academic advisor. Use the tools to answer the student, and answer briefly.
tools: 'Call a tool by writing {"name": ..., "arguments": {...}}, or use the name "none". The tools:'
result: "Tool result: {result}\nNow answer my question."
