from peewee import Model, TextField


def up(migrator, db):
    class Note(Model):
        text = TextField()

        class Meta:
            database = db
            table_name = "toy_note"

    db.create_tables([Note])
