"""Rules and gates that turn facts and answers into an action."""
