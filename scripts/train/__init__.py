"""Scripts that train the tables in models/."""
