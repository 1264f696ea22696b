from games.study.wording import Sentence


class Say(Sentence):
    RIGHT = "Right. Keep going."
    SOLVED = "Well done!"
    WORKS_TOO = "That works too!"
    WE_HAD = "We had {expected} in mind, but {move} does the job."
    WRONG = "Not quite."
    SLOWER = "That wins too, but there is a quicker way."
    NO_TRADE = "That is not a trade. Offer a piece where you can take back."
    STEP_LEFT = "Step {number} is still to do."
    LESSON_DONE = "Lesson complete!"
    UNIT_DONE = "Unit complete!"
    COURSE_DONE = "Course complete!"
