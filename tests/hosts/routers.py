class ClubRouter:
    """The club's tables, and no others, are on SQLite."""

    def db_for_read(self, model, **hints):
        return "club" if model._meta.app_label == "club" else None

    db_for_write = db_for_read

    def allow_migrate(self, db, app_label, **hints):
        return (db == "club") == (app_label == "club")
