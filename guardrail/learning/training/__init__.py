"""Train, export and calibrate a model. Needs the `train` extra; nothing on the way of a call imports this."""
