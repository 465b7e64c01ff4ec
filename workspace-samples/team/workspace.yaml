name: team
title: Platform team (sample)
instructions: >-
  The platform team's prompts and policies. Before you review code, read
  policies://review/{focus}. For who owns a service, read services://{name}.
