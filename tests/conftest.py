import os

# Only the reader's own tests load it. Set here, since commands and workers inherit it.
os.environ["PSEUDOCC_READER"] = "off"
