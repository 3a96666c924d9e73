"""The stated limits. docs/operations.md lists them."""

LIST_LENGTH = 1_000
BATCH_SIZE = 1_000
BODY_BYTES = 20 * 2**20
KEY_LENGTH = 500
TITLE_LENGTH = 1_000
TEXT_LENGTH = 200_000
TAG_LENGTH = 200
TAGS_PER_COURSE = 200
URL_LENGTH = 2_000
GOAL_LENGTH = 300
PICKED_TOPICS = 10
FILE_BYTES = 2 * 2**30
COURSE_FILE_BYTES = 500 * 2**20  # courses are held in memory, and events are not
UPLOAD_BYTES = 50 * 2**20  # a file in the admin, which is imported within the request
FILE_LINE_LENGTH = 5_000_000
UNPACKED_XLSX_BYTES = 500 * 2**20
