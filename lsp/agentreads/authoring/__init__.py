"""What authors mean by what they write, and how to write it for them. Rules and editor features share this."""
