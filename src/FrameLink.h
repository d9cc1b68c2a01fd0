// Checked frames over any Stream, with no encryption.
#pragma once

#include "vreg/frame/FrameLink.h"
