"""Train, export and calibrate a model. Needs the `train` extra; nothing on the way of a call imports this."""

import os

# oneDNN compiles a kernel for each shape of batch, and by default forgets them faster than they come round again.
for _name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_name, "16384")
