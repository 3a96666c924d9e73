"""The verbs and activity types that mean something to a recommender."""

from recommender.records import Kind

ADL = "http://adlnet.gov/expapi/verbs/"
TIN_CAN = "http://id.tincanapi.com/verb/"

VOIDED = f"{ADL}voided"
KINDS = {
    f"{ADL}experienced": Kind.VIEWED,
    f"{ADL}launched": Kind.VIEWED,
    f"{TIN_CAN}viewed": Kind.VIEWED,
    f"{ADL}registered": Kind.ENROLLED,
    f"{ADL}failed": Kind.ENROLLED,  # taken, but not completed
    "https://xapi.edlm/profiles/edlm-lms/concepts/verbs/enrolled": Kind.ENROLLED,
    f"{ADL}completed": Kind.COMPLETED,
    f"{ADL}passed": Kind.COMPLETED,
    f"{TIN_CAN}unregistered": Kind.DROPPED,
    "http://activitystrea.ms/leave": Kind.DROPPED,
}
COURSE_TYPES = (
    "http://adlnet.gov/expapi/activities/course",
    "https://w3id.org/xapi/cmi5/activitytype/course",
)
