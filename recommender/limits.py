"""The stated limits. docs/operations.md lists them."""

LIST_LENGTH = 1_000
BATCH_SIZE = 1_000
BODY_BYTES = 20 * 2**20  # of courses or xAPI statements
SMALL_BODY_BYTES = 2 * 2**20  # of any other request
BODY_VALUES = 2_000_000  # counted by commas and brackets: parsed, each takes up to 100 bytes
PAGED_COURSES = 500  # how deep a cursor goes
FILTER_VALUES = 20
RECEIPTS_PER_BATCH = 100
KEY_LENGTH = 500
TITLE_LENGTH = 1_000
TRANSLATED_TITLES = 200
TEXT_LENGTH = 200_000
TAG_LENGTH = 200
TAGS_PER_COURSE = 200
URL_LENGTH = 2_000
GOAL_LENGTH = 300
PICKED_TOPICS = 10
WIDGET_LENGTH = 100
EMBED_TOKEN_SECONDS = 3_600
FILE_BYTES = 2 * 2**30
COURSE_FILE_BYTES = 500 * 2**20  # courses are held in memory, and events are not
UPLOAD_BYTES = 50 * 2**20  # a file in the admin, which is imported within the request
FILE_LINE_LENGTH = 5_000_000
UNPACKED_XLSX_BYTES = 500 * 2**20
