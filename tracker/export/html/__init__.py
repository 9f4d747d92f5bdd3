"""The recap: one HTML page with a summary and a replay of each fight."""
