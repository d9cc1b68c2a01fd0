// VReg: encrypted virtual registers for Node-RED. For MQTT on an ESP32, also include VRegMqtt.h.
#pragma once

#include "FrameLink.h"
#include "SecureChannel.h"
#include "VirtualRegister.h"
