from ui.web.visit import Panel

panel = Panel("plan", "Plan")
panel.actions["show"] = lambda v, f: v.call("show_plan").summary
