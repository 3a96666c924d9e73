from django.db import connection


def test_the_database_compares_vectors(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT '[0,3]'::vector <-> '[4,0]'::vector")
        assert cursor.fetchone() == (5,)
