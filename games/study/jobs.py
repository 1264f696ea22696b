from django.utils import timezone

from games.study.models import UPLOAD_LIFE, Upload
from games.workers.scheduler import every

_UPLOADS_AT_ONCE = 5


@every(seconds=60)
def delete_old_uploads() -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - UPLOAD_LIFE).values_list("id", flat=True)
    Upload.objects.filter(id__in=list(old[:_UPLOADS_AT_ONCE])).delete()
