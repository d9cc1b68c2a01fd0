'use strict';

require('./support/stored').describeStoredCuts('f411');
