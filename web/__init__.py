"""The pages on everyone's phone: a Flask app that is handed the table and its JSON views.

Private: nothing here is part of the public interface (docs/interface.md).
"""
