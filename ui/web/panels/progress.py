from ui.web.visit import Panel

record = Panel("record", "Record")
degree = Panel("degree", "Degree")
record.actions["show"] = degree.actions["show"] = lambda v, f: v.call("show_record").summary
