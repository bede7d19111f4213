"""Learn a team's tools from labelled cases and people's answers. Nothing here needs torch."""
