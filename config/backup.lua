-- Backups. Every write is copied within a second, so the game can be restored to its last write or an earlier moment.
return {
  -- Between full copies. Each time, the backup is restored on trial and audited. With 0 nothing is backed up.
  every = "6h",

  -- Empty is data-backups/, beside data/.
  folder = "",

  -- An S3-compatible bucket for an encrypted copy, such as "https://s3.eu-central-1.amazonaws.com/BUCKET/FOLDER".
  -- It needs AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and the GRISTMILL_BACKUP_KEY that `gristmill bucket key` prints.
  bucket = "",

  -- Any moment since the oldest of this many full copies can be restored, and any moment of this many days.
  keep_latest = 4,
  keep_days = 7,
  -- The last full copy of each week is kept too, for this many.
  keep_weeks = 4,

  -- Backups leave this much of their disk free. To do so they give up the oldest changes, and then wait for room.
  spare_mib = 512,
}
