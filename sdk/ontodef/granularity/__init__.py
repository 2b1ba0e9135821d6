"""How general or specific a sentence is: sentence embeddings and small heads over them."""
