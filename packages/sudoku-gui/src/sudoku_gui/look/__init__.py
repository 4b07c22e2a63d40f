"""How the window looks: colours, fonts, widget styles and small pictures."""
