'use strict';

require('./support/cuts').describeCuts('f411');
