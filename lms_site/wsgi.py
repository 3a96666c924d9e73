from django.core.wsgi import get_wsgi_application

from lms_site.postgres import ensure_database

ensure_database()
application = get_wsgi_application()
