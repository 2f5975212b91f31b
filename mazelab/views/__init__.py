"""Pictures, widgets and exports. Each reads only a maze or a trace."""
