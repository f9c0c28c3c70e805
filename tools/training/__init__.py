"""Makes the network that reads mats: pictures of our own making, training, and measuring. See docs/recognition.md."""
